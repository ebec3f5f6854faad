/* The records of a run file that several programs write. */
#include "model/run/run.h"

void run_write_end(struct writer *file, const char *failure)
{
	writer_begin(file, "end");
	writer_whole(file, "records", file->records);
	writer_text(file, "status", failure == NULL ? "complete" : "incomplete");
	writer_text(file, "text", failure);
	writer_end(file);
}

void run_write_fact(struct writer *file, const char *name, const char *text)
{
	writer_begin(file, "machine");
	writer_text(file, "name", name);
	writer_text(file, "text", text);
	writer_end(file);
}
