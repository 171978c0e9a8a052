#include "support/tmux.h"

#include <fcntl.h>
#include <signal.h>
#include <spawn.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

enum { MOST_ARGUMENTS = 64, PATIENCE_SECONDS = 90, PAUSE_US = 15000 };

static char server[4096]; /* its socket, or "" */
/* The program answers a mark, sent behind some keys, once it has drawn what they did. */
static unsigned marks;
static bool unmarked; /* no mark is behind the last keys */

/* Returns tmux's exit status. */
static int run_tmux(const char *const *arguments, char *output, size_t size) {
    const char *argv[MOST_ARGUMENTS] = {"tmux", "-u", "-f", "/dev/null", "-S", server};
    for (size_t i = 6; *arguments && i + 1 < MOST_ARGUMENTS; i++)
        argv[i] = *arguments++;
    int ends[2], status = -1;
    pid_t child;
    if (pipe2(ends, O_CLOEXEC) != 0)
        return status;
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, ends[1], STDOUT_FILENO);
    posix_spawn_file_actions_adddup2(&actions, ends[1], STDERR_FILENO);
    bool started = posix_spawnp(&child, "tmux", &actions, NULL, (char *const *)argv, environ) == 0;
    posix_spawn_file_actions_destroy(&actions);
    close(ends[1]);
    size_t length = 0;
    for (ssize_t got; (got = read(ends[0], output + length, size - 1 - length)) > 0;)
        length += (size_t)got;
    output[length] = '\0';
    close(ends[0]);
    if (started)
        waitpid(child, &status, 0);
    return status;
}

const char *tmux_command(const char *const *arguments) {
    static char output[1 << 20];
    if (run_tmux(arguments, output, sizeof output) != 0)
        fail_msg("tmux %s failed: %s", arguments[0], output);
    return text_format("%s", output);
}

/* It kills rather than hangs up: the SIGCONT of a hang-up can leave LeakSanitizer spinning for ever
 * in a program that is just ending. */
void tmux_stop(void) {
    char output[256];
    const char *ask[] = {"display", "-p", "#{pane_pid}", NULL};
    if (*server && run_tmux(ask, output, sizeof output) == 0) {
        pid_t group = (pid_t)strtol(output, NULL, 10);
        if (group > 1)
            kill(-group, SIGKILL);
        run_tmux((const char *[]){"kill-server", NULL}, output, sizeof output);
    }
    *server = '\0';
}

void tmux_start(const char *folder, int width, int height, const char *command) {
    static bool registered;
    tmux_stop();
    snprintf(server, sizeof server, "%s/tmux", scratch_folder());
    if (!registered)
        registered = atexit(tmux_stop) == 0;
    marks = 0;
    unmarked = true;
    char *program = realpath(levelset_path(), NULL);
    assert_non_null(program);
    const char *variable = text_format("LEVELSET=%s", program);
    free(program);
    /* The trap keeps the shell alive through a Ctrl-C that is meant for the program. */
    const char *script = text_format("export TERM=tmux-256color LC_ALL=C.UTF-8; unset NO_COLOR; "
                                     "trap : INT; %s; echo \"exit $?\"; exec cat",
                                     command);
    TMUX("new-session", "-d", "-c", folder, "-x", text_format("%d", width), "-y",
         text_format("%d", height), "env", variable, "sh", "-c", script);
}

void tmux_open(const char *folder, const char *arguments) {
    tmux_start(folder, 80, 24, text_format("\"$LEVELSET\" open study.yaml %s", arguments));
    tmux_settle(" measured");
}

static void send_buffer(const char *text, const char *flag) {
    TMUX("load-buffer", write_file(scratch_folder(), "keys", text), ";", "paste-buffer", flag);
    unmarked = true;
}

void tmux_keys(const char *const *command) {
    tmux_command(command);
    unmarked = true;
}

void tmux_type(const char *text) {
    send_buffer(text, "-r");
}

void tmux_paste(const char *text) {
    send_buffer(text, "-p");
}

typedef enum { ANY_TEXT, WHOLE_FRAME, LAST_FRAME } moment;

/* The text on the terminal, or NULL if this is not such a moment. tmux takes in no output between
 * the two commands, so the title is that of the text. */
static const char *look(moment wanted, const char *flag) {
    const char *due = text_format("#{pane_width}x#{pane_height} %u %s", marks,
                                  wanted == LAST_FRAME ? "idle" : "*");
    const char *seen = TMUX("display", "-p", text_format("#{m:%s,#{pane_title}}", due), ";",
                            "capture-pane", "-p", flag);
    return wanted == ANY_TEXT || *seen == '1' ? seen + strlen("1\n") : NULL;
}

static const char *wait_until(moment wanted, const char *text, bool shown, const char *flag) {
    if (wanted != ANY_TEXT && unmarked) {
        tmux_type("\033[777n");
        marks++;
        unmarked = false;
    }
    for (time_t end = time(NULL) + PATIENCE_SECONDS;; usleep(PAUSE_US)) {
        const char *seen = look(wanted, flag);
        if (seen && (strstr(seen, text) != NULL) == shown)
            return seen;
        if (time(NULL) > end) {
            fputs(look(ANY_TEXT, flag), stderr); /* cmocka would cut it short */
            fail_msg("waited in vain for \"%s\"%s after mark %u; the title is %s", text,
                     shown ? "" : " to go", marks, TMUX("display", "-p", "#{pane_title}"));
        }
    }
}

const char *tmux_settle(const char *text) {
    return wait_until(LAST_FRAME, text, true, "-N");
}

const char *tmux_wait_gone(const char *text) {
    return wait_until(LAST_FRAME, text, false, "-N");
}

const char *tmux_screen(void) {
    return tmux_settle("");
}

const char *tmux_coloured(void) {
    return wait_until(LAST_FRAME, "", true, "-e");
}

const char *tmux_wait_busy(const char *text) {
    return wait_until(WHOLE_FRAME, text, true, "-N");
}

const char *tmux_wait_shell(const char *text) {
    return wait_until(ANY_TEXT, text, true, "-N");
}

void tmux_resize(int width, int height) {
    TMUX("resize-window", "-x", text_format("%d", width), "-y", text_format("%d", height));
    tmux_wait_busy("");
}

void tmux_quit(void) {
    KEYS("q");
    assert_contains(tmux_wait_shell("exit "), "exit 0");
}

const char *line_after(const char *text, const char *start) {
    const char *found = strstr(text, start);
    assert_contains(text, start);
    assert_non_null(found);
    found += strlen(start);
    size_t length = strcspn(found, "\n");
    while (length > 0 && found[length - 1] == ' ')
        length--;
    return text_format("%.*s", (int)length, found);
}
