/* Apart from the writer, which the plugin has without our temporary files. */
#include "model/record/writer.h"

#include "base/files.h"

int writer_to_scratch_file(struct writer *writer, struct error *error)
{
	const int descriptor = scratch_file_with(writer->held.data, writer->held.size, error);

	writer_free(writer);
	return descriptor;
}
