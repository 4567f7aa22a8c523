/* The guest starts with no variables, and the leak checker cannot run in an untraceable process. */
const char *__asan_default_options(void) { return "detect_leaks=0"; }
