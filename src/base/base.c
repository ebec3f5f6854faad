#include "base/base.h"

#include "base/text.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

void (*on_complaint)(const char *line);

static void print_message(const char *format, va_list arguments) PRINTF_LIKE(1, 0);

static void print_message(const char *format, va_list arguments)
{
	char message[MESSAGE_BYTES];

	vsnprintf(message, sizeof message, format, arguments);
	text_make_printable(message);
	fprintf(stderr, "kindex: %s\n", message);
	if (on_complaint != NULL)
		on_complaint(message);
}

void complain_further(const char *line)
{
	fprintf(stderr, "  %.200s\n", line);
	if (on_complaint != NULL)
		on_complaint(line);
}

void complain(const char *format, ...)
{
	va_list arguments;

	va_start(arguments, format);
	print_message(format, arguments);
	va_end(arguments);
}

void die(const char *format, ...)
{
	va_list arguments;

	va_start(arguments, format);
	print_message(format, arguments);
	va_end(arguments);
	exit(EXIT_TROUBLE);
}

void error_set(struct error *error, const char *format, ...)
{
	va_list arguments;

	if (error_is_set(error))
		return;
	va_start(arguments, format);
	vsnprintf(error->text, sizeof error->text, format, arguments);
	va_end(arguments);
}

static void *present(void *memory)
{
	if (memory == NULL)
		die("out of memory");
	return memory;
}

void *allocate(size_t count, size_t size)
{
	return present(calloc(count > 0 ? count : 1, size));
}

void *reallocate(void *memory, size_t size)
{
	return present(realloc(memory, size));
}

void *grow_array(void *array, size_t count, size_t size)
{
	/* Capacity doubles at each power of two, so the count alone tells when to grow. */
	if ((count & (count - 1)) == 0)
		array = reallocate(array, (count > 0 ? 2 * count : 1) * size);
	memset((char *)array + count * size, 0, size);
	return array;
}

char *text_copy(const char *text)
{
	return text != NULL ? present(strdup(text)) : NULL;
}

char *text_format(const char *format, ...)
{
	va_list arguments;

	va_start(arguments, format);
	const size_t size = (size_t)vsnprintf(NULL, 0, format, arguments) + 1;
	va_end(arguments);

	char *const text = allocate(size, 1);

	va_start(arguments, format);
	vsnprintf(text, size, format, arguments);
	va_end(arguments);
	return text;
}

void free_texts(char **texts, size_t count)
{
	for (size_t i = 0; i < count; i++)
		free(texts[i]);
	free(texts);
}
