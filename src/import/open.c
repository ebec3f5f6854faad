#include "import/open.h"

#include "base/files.h"
#include "import/importer.h"
#include "model/run/run.h"

#include <inttypes.h>

struct run *open_report(const struct transcript *text, const char *path)
{
	if (text->flaw != NULL)
		die("%s; " RUN_IS_NONE, text->flaw);

	struct importer *const importer = importer_start(text, path);
	struct writer file = {0};

	while (importer_next(importer, &file))
		continue;
	if (importer->count == 0)
		die("%s:1: " RUN_IS_NONE ", nor a report: %s", path, importer->reason);
	if (importer->count > 1)
		die("%s holds %" PRIu64 " reports (the command 'import' makes a run file of each)",
		    path, importer->count);

	struct source *const source =
		source_from(scratch_file_with(file.held, file.held_bytes), path, RUN_MAX_BYTES);
	struct run *const run = run_read_source(source, NULL);

	import_complain(run);
	source_close(source);
	writer_free(&file);
	importer_free(importer);
	return run;
}

struct run *open_run(const char *path)
{
	struct source *const source = source_open(path, RUN_MAX_BYTES);
	struct transcript text = {0};
	struct run *run = run_read_source(source, &text);

	if (run == NULL)
		run = open_report(&text, path);
	transcript_free(&text);
	source_close(source);
	return run;
}
