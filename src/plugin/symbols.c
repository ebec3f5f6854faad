#include "plugin/symbols.h"

#include "base/base.h"
#include "base/text.h"
#include "model/plugin_protocol.h"
#include "model/record/record.h"

#include <fnmatch.h>
#include <inttypes.h>
#include <stdio.h>
#include <string.h>

enum { BUCKETS = 1 << 14 };

/* Without leading underscores. */
static const struct {
	enum role role;
	const char *patterns[24];
} ROLES[] = {
	{ROLE_BULK,
	 {"memcpy", "memcpy_orig", "memcpy_erms", "memmove", "memset", "memset_orig", "memset_erms",
	  "pi_mem[cms][pe][yt]*", "pi_memmove", "clear_page", "clear_page_[roe][er][pim]*",
	  "copy_page", "copy_page_regs", "pi_c*_page", "copy_user_generic_*", "copy_user_*_string",
	  "rep_*s_alternative", "clear_user_[ore]*", "arch_c*_user"}},
	{ROLE_STAND_IN, {"this_cpu_cmpxchg16b_emu"}},
	{ROLE_PASSAGE,
	 {"x86_*_thunk*", "srso_*", "retbleed_*", "zen_untrain_ret", "its_return_thunk", "SCT__*",
	  "irq_entries_start", "vectors"}},
	{ROLE_INTERRUPT, {"asm_sysvec_*", "asm_common_interrupt", "el1h_64_irq", "el0t_64_irq"}},
	{ROLE_FIRST, {"ret_from_fork_asm", "ret_from_fork"}},
	{ROLE_SWITCH, {"switch_to_asm", "cpu_switch_to"}},
	{ROLE_LOCKING,
	 {"raw_spin_lock*", "raw_spin_trylock*", "raw_write_lock*", "mutex_lock*", "mutex_trylock",
	  "down_write", "down_write_[knt]*"}},
	{ROLE_AROUND_LOCK,
	 {"raw_spin_*", "raw_read_*", "raw_write_*", "mutex_unlock", "down_read*", "up_read",
	  "up_write", "lockref_*"}},
	{ROLE_IPI_SENDER,
	 {"native_send_call_func*ipi", "native_smp_send_reschedule", "gic_ipi_send_mask"}},
	{ROLE_RCU, {"rcu_core", "rcu_do_batch", "rcu_process_callbacks"}},
	{ROLE_BACKGROUND, {"kthread", "task_mm_cid_work", "io_schedule", "io_schedule_timeout"}},
};

/* Likewise. The other events are instructions; see decode.c. */
static const struct {
	enum metric event;
	const char *patterns[6];
} EVENT_FUNCTIONS[] = {
	{METRIC_FAULTS, {"asm_exc_page_fault", "page_fault", "do_mem_abort"}},
	{METRIC_SWITCHES, {"switch_to_asm", "cpu_switch_to"}},
	{METRIC_WAKEUPS, {"try_to_wake_up", "wake_up_new_task"}},
	{METRIC_MIGRATIONS, {"migrate_task_rq_*"}},
	{METRIC_IPIS, {"asm_sysvec_call_function*", "asm_sysvec_reschedule_ipi", "ipi_handler"}},
	{METRIC_INDIRECT_CALLS, {"x86_indirect_*thunk*"}},
	{METRIC_USER_ACCESSES, {"arch_c*_user"}},
};

static bool is_among(const char *const *patterns, const char *name)
{
	while (*patterns != NULL && fnmatch(*patterns, name + strspn(name, "_"), 0) != 0)
		patterns++;
	return *patterns != NULL;
}

static enum role role_of(const char *name)
{
	for (size_t i = 0; i < COUNT_OF(ROLES); i++)
		if (is_among(ROLES[i].patterns, name))
			return ROLES[i].role;
	return text_starts_with(name, "0x") ? ROLE_PASSAGE : ROLE_PLAIN;
}

static enum metric event_of(const char *name)
{
	for (size_t i = 0; i < COUNT_OF(EVENT_FUNCTIONS); i++)
		if (is_among(EVENT_FUNCTIONS[i].patterns, name))
			return EVENT_FUNCTIONS[i].event;
	return NO_METRIC;
}

static const struct function *function_named(const char *name)
{
	static struct function *buckets[BUCKETS];
	struct function **place = &buckets[checksum(name, strlen(name)) % BUCKETS];

	while (*place != NULL && !text_equal((*place)->name, name))
		place = &(*place)->next;
	if (*place == NULL) {
		*place = allocate(1, sizeof **place);
		**place = (struct function){text_copy(name), role_of(name), event_of(name), NULL};
	}
	return *place;
}

const struct function *function_at(const struct symbols *symbols, uint64_t address,
				   uint64_t unnamed, uint64_t *start)
{
	static const struct function USER = {USER_FUNCTION, ROLE_USER, NO_METRIC, NULL};
	const struct symbol *const symbol = symbol_at(symbols, address);
	char digits[24];

	*start = unnamed;
	if (!is_in_kernel(address))
		return &USER;
	if (symbol != NULL &&
	    (address < symbols->end_of_code || (symbol->is_of_module && symbol->is_code))) {
		*start = symbol->address;
		return function_named(symbol->name);
	}
	snprintf(digits, sizeof digits, "0x%" PRIx64, unnamed);
	return function_named(digits);
}
