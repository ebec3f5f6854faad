#include "render/json/json.h"

#include "judge/profile.h"

static void put_summary(struct json *json, const struct profile *profile)
{
	const uint64_t samples = profile->system_samples + profile->user_samples;

	json_text(json, "test", profile->test);
	json_text(json, "file", profile->path);
	json_text(json, "host", profile->host);
	json_text(json, "kernel", profile->kernel);
	json_text(json, "cpu_model", profile->cpu_model);
	json_whole(json, "loops", profile->loops);
	json_whole(json, "samples", samples);
	json_real(json, "system_ns", profile_ns_per_loop(profile, profile->system_samples));
	json_real(json, "user_ns", profile_ns_per_loop(profile, profile->user_samples));
	json_real(json, "cpu_ns", profile_ns_per_loop(profile, samples));
	json_real(json, "other_ns", profile_ns_per_loop(profile, profile->other_samples));
	json_real(json, "elapsed_ns", profile_elapsed_per_loop(profile));
}

static void put_notes(struct json *json, struct notes notes)
{
	json_notes(json, "note", &notes);
	notes_free(&notes);
}

void render_profile_json(const struct profile *profile, struct output *output)
{
	struct json json = {.out = output->file};

	json_open(&json, NULL, '{');
	put_summary(&json, profile);
	json_open(&json, "functions", '[');
	for (size_t i = 0; i < profile->function_count; i++) {
		const struct kernel_function *const function = &profile->functions[i];

		json_open(&json, NULL, '{');
		json_text(&json, "name", function->name);
		json_real(&json, "ns", profile_ns_per_loop(profile, function->samples));
		json_whole(&json, "samples", function->samples);
		json_close(&json, '}');
	}
	json_close(&json, ']');
	put_notes(&json, notes_on_profile(profile));
	json_close(&json, '}');
}

static void put_side(struct json *json, const char *key, const struct profile *profile)
{
	json_open(json, key, '{');
	put_summary(json, profile);
	json_close(json, '}');
}

static void put_delta(struct json *json, const char *key, const struct delta *delta)
{
	json_open(json, key, '{');
	if (delta->name != NULL)
		json_text(json, "name", delta->name);
	json_real(json, "old_ns", delta->old_ns);
	json_real(json, "new_ns", delta->new_ns);
	json_real(json, "gain_ns", delta->gain_ns);
	json_real(json, "error_ns", delta->error_ns);
	json_truth(json, "beyond_error", delta_is_beyond_error(delta));
	json_close(json, '}');
}

void render_difference_json(const struct profile_difference *difference, struct output *output)
{
	struct json json = {.out = output->file};

	json_open(&json, NULL, '{');
	put_side(&json, "old", difference->old);
	put_side(&json, "new", difference->new);
	put_delta(&json, "system", &difference->system);
	put_delta(&json, "user", &difference->user);
	put_delta(&json, "cpu", &difference->total);
	json_open(&json, "functions", '[');
	for (size_t i = 0; i < difference->function_count; i++)
		put_delta(&json, NULL, &difference->functions[i]);
	json_close(&json, ']');
	put_notes(&json, notes_on_difference(difference));
	json_close(&json, '}');
}
