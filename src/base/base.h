/* Messages, memory and units of time, for every program but the loops. */
#ifndef KINDEX_BASE_H
#define KINDEX_BASE_H

#include "base/platform/compiler.h"

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define KINDEX_VERSION "0.1.0"

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

/* Grows a heap array by one zeroed element, and gives that element's address. */
#define APPEND(array, count)                                                                       \
	((array) = grow_array((array), (count), sizeof *(array)), &(array)[(count)++])

enum { EXIT_TROUBLE = 2 };

/* One line on standard error. Control characters in it are made harmless. */
void complain(const char *format, ...) PRINTF_LIKE(1, 2);

/* A line that belongs to the last complaint. */
void complain_further(const char *line);

/* If it is set, it gets the lines of both. */
extern void (*on_complaint)(const char *line);

/* As complain, and ends the program. Only cli/ and agent/, which are programs, may call it. */
_Noreturn void die(const char *format, ...) PRINTF_LIKE(1, 2);

enum { MESSAGE_BYTES = 4096 };

/* Why a call failed, as a line for the user. It starts as zeros. The first text that is set stands,
 * so one check may follow several calls. */
struct error {
	char text[MESSAGE_BYTES];
};

void error_set(struct error *error, const char *format, ...) PRINTF_LIKE(2, 3);

/* For `return FAIL(error, ...);`. */
#define FAIL(...) (error_set(__VA_ARGS__), false)

static inline bool error_is_set(const struct error *error)
{
	return error->text[0] != '\0';
}

static inline void die_on(const struct error *error)
{
	if (error_is_set(error))
		die("%s", error->text);
}

/* These end the program when memory runs out. */
void *allocate(size_t count, size_t size);
void *reallocate(void *memory, size_t size);
void *grow_array(void *array, size_t count, size_t size);
char *text_copy(const char *text); /* NULL stays NULL */
char *text_format(const char *format, ...) PRINTF_LIKE(1, 2);

/* An array of texts, all on the heap. */
void free_texts(char **texts, size_t count);

#endif
