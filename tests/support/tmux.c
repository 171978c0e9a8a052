#include "support/tmux.h"

#include <fcntl.h>
#include <signal.h>
#include <spawn.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

enum { MOST_ARGUMENTS = 64, PATIENCE_SECONDS = 90, PAUSE_US = 15000 };

static char server[4096]; /* its socket, or "" */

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
}

void tmux_type(const char *text) {
    send_buffer(text, "-r");
}

void tmux_paste(const char *text) {
    send_buffer(text, "-p");
}

void tmux_resize(int width, int height) {
    TMUX("resize-window", "-x", text_format("%d", width), "-y", text_format("%d", height));
}

const char *tmux_screen(void) {
    return TMUX("capture-pane", "-p", "-N");
}

const char *tmux_coloured(void) {
    return TMUX("capture-pane", "-p", "-e");
}

typedef bool condition(const char *seen, const char *text);

static bool shows(const char *seen, const char *text) {
    return strstr(seen, text) != NULL;
}

static bool lacks(const char *seen, const char *text) {
    return !shows(seen, text);
}

/* The key bar is drawn last, so without it the frame is not whole. */
static bool settled(const char *seen, const char *text) {
    return shows(seen, text) && lacks(seen, "updating") && lacks(seen, "choosing") &&
           (shows(seen, "? help") || shows(seen, "Esc cancel"));
}

static const char *wait_until(condition *met, const char *text) {
    for (time_t end = time(NULL) + PATIENCE_SECONDS;; usleep(PAUSE_US)) {
        const char *seen = tmux_screen();
        if (met(seen, text))
            return seen;
        if (time(NULL) > end) {
            fputs(seen, stderr); /* cmocka would cut it short */
            fail_msg("waited in vain for \"%s\"%s", text, met == lacks ? " to go" : "");
        }
    }
}

const char *tmux_wait(const char *text) {
    return wait_until(shows, text);
}

const char *tmux_wait_gone(const char *text) {
    return wait_until(lacks, text);
}

const char *tmux_settle(const char *text) {
    return wait_until(settled, text);
}

void tmux_quit(void) {
    KEYS("q");
    assert_contains(tmux_wait("exit "), "exit 0");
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
