/* Opening a page in headless Chromium, and using it with real key and mouse events. */
#ifndef ZP_TESTS_BROWSER_H
#define ZP_TESTS_BROWSER_H

#include "support/shell.h"

/* The test runs in an empty folder, as with test_in_folder, and the browser is closed after it. */
#define test_with_browser(test) cmocka_unit_test_setup_teardown(test, folder_enter, browser_leave)

int browser_leave(void **state);

/* Loads a file of the current folder, such as "page.html#3", in a window of 1280x720. It skips the
 * test if there is no Chromium. From then on an exception in the page fails the test, and so does
 * a request for anything outside it. */
void browser_open(const char *page);
void browser_resize(int width, int height);
/* Goes to a blank page, and presses Back. */
void browser_leave_and_go_back(void);

/* The value of a JavaScript expression, made as by printf; a promise is waited for. The text lasts
 * until the browser is next used. */
const char *browser_text(const char *format, ...) SHELL_LINE(1);
double browser_number(const char *format, ...) SHELL_LINE(1);
/* Returns once the expression is true. */
void browser_wait_for(const char *expression);

/* `key` is as in KeyboardEvent.key: "ArrowRight", "Home", " " or "a". */
void browser_press(const char *key);
/* In the first element that a CSS selector finds, at shares of its width and height. */
void browser_click(const char *selector, double across, double down);

/* Any command of the DevTools protocol. It takes over `parameters`, which may be NULL, and the
 * result lasts until the browser is next used. */
const json_t *browser_command(const char *method, json_t *parameters);

#endif
