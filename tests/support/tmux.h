/* The real program in a real terminal. Each test has a private tmux server, which the next start or
 * the end of the program stops. Waits are for a condition, and fail with the screen as it stands.
 */
#ifndef TESTS_TMUX_H
#define TESTS_TMUX_H

#include "support/run.h"

/* Runs a shell command in folder, in a UTF-8 terminal of 256 colours. $LEVELSET is the program.
 * When the command ends, the terminal shows "exit" and its status. */
void tmux_start(const char *folder, int width, int height, const char *command);
/* Starts `levelset open study.yaml ARGUMENTS` at 80 x 24, and waits for the first suggestion. */
void tmux_open(const char *folder, const char *arguments);
void tmux_stop(void);

/* Any tmux command, such as TMUX("kill-server"). Returns what it prints. */
#define TMUX(...) tmux_command((const char *[]){__VA_ARGS__, NULL})
const char *tmux_command(const char *const *arguments);
/* Keys by their tmux names, all at once: KEYS("22.6", "Enter", "C-c"). */
#define KEYS(...) tmux_keys((const char *[]){"send-keys", "--", __VA_ARGS__, NULL})
void tmux_keys(const char *const *command);
/* Bytes as they are, all at once; "\r" is Enter. */
void tmux_type(const char *text);
/* As a terminal pastes: in brackets, if the program asks for them. */
void tmux_paste(const char *text);
/* Returns once the program has drawn at that size. */
void tmux_resize(int width, int height);

/* Each of these returns a whole frame, drawn after the keys that were sent have been read, with no
 * work left in the background. What comes by a file, a pipe or an evaluator may be yet to come, so
 * wait for a text that only it can bring. */
const char *tmux_settle(const char *text);
const char *tmux_wait_gone(const char *text);
const char *tmux_screen(void);
const char *tmux_coloured(void); /* with its colours as escape sequences */
/* Likewise, but the work may go on. */
const char *tmux_wait_busy(const char *text);
/* For what is printed while the screen is not open. */
const char *tmux_wait_shell(const char *text);
/* Presses q, and waits for exit status 0. */
void tmux_quit(void);

/* The rest of the line after `start`, which must be in the text. */
const char *line_after(const char *text, const char *start);

#endif
