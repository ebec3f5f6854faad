/* Small services that not every system has. Each does nothing, or gives 0, where it is missing. */
#ifndef KINDEX_BASE_PLATFORM_PLATFORM_H
#define KINDEX_BASE_PLATFORM_PLATFORM_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <sys/types.h>

/* The user's limit on processes. */
uint64_t platform_process_limit(void);

/* Whether ulimit -v is set. */
bool platform_limits_address_space(void);

/* All but standard input, output and error. Each one that is open makes a fork dearer. */
void platform_close_inherited(void);

/* This process is killed when its parent dies, even by SIGKILL. */
void platform_die_with_parent(void);

/* Orphaned descendants become this process's children, so that it can wait for them. */
void platform_adopt_orphans(void);

/* This process's children, but for those that run the program `spared`. Gives how many. */
size_t platform_children(pid_t *children, size_t most, const char *spared);

/* As ps and pkill see it. */
void platform_name_process(const char *name);

/* In a pipe. */
size_t platform_bytes_waiting(int descriptor);

/* Time that the whole machine has spent suspended. */
uint64_t platform_time_asleep_ns(void);

/* -1 where it is not known. */
int32_t platform_current_cpu(void);

/* For good, and for the processes that it starts. */
bool platform_confine_to_cpu(int32_t cpu);

/* Moves there if that is allowed, and leaves the scheduler free to move it again. */
void platform_move_to_cpu(int32_t cpu);

/* Of the terminal at this descriptor. */
uint32_t platform_terminal_columns(int descriptor);

/* CPUs, memory, files and the network, as the tests outside the index need them. */

/* Of the CPUs that this process was allowed at the first call of either. 0 if it cannot pin. */
uint64_t platform_pinnable_cpus(void);

/* To the one at `position`, counted round and round. False with errno set. */
bool platform_pin(uint64_t position);

/* A child calls the first before its exec. Its parent then calls the second, which pins each
 * process that the child forks to the next CPU. That gives the child's wait status, or -1 with
 * errno set. */
void platform_await_tracer(void);
int platform_pin_children(pid_t child);

/* A child of the process, or 0 if none can be found. */
pid_t platform_child_of(pid_t parent);

/* The CPU on which a process last ran, or -1. */
int32_t platform_cpu_of(pid_t process);

/* As far as /proc lists them. */
void platform_kill_session(pid_t leader);

/* NULL with errno set. */
void *platform_map_memory(size_t bytes);
void platform_avoid_huge_pages(void *start, size_t bytes);

/* An empty file that no folder lists, or -1 with errno set. */
int platform_open_nameless(const char *folder);

/* The kind of file system that holds the folder, on the heap, or NULL. */
char *platform_file_system(const char *folder);

/* Facts that are found by trying, each in a process of its own. NULL means not known. */

/* The instruction by which libc enters the kernel: "syscall", "int80" or "vdso". */
const char *platform_libc_entry(void);

/* Where libc's gettimeofday is answered: "user" or "kernel". */
const char *platform_gettimeofday_place(void);

/* Whether `attempt` returns, and does not end in a signal. */
bool platform_survives(void (*attempt)(void));

/* What it takes to run a guest, and to be process 1 in one. Outside Linux these do nothing. */

/* Whether this user can really create a KVM guest. */
bool platform_has_kvm(void);

/* Of all its threads. */
uint64_t platform_cpu_time_ns(pid_t process);

/* Keeps this process on the last `count` of the CPUs that it may use. */
void platform_keep_to_cpus(uint64_t count);

/* Mounts /proc and /sys, if the kernel has them, names the machine, and readies its random numbers.
 */
void platform_set_up_guest(const char *host);

/* Moves a guest's process 1 into a new cgroup, as a server runs its services. Gives the controllers
 * that it got. */
const char *platform_join_cgroup(void);

/* This thread, and those that it starts, then run in the order in which they woke, each until it
 * sleeps. */
bool platform_forgo_preemption(void);

/* One that the kernel was told to leave out at boot. */
void platform_start_cpu(uint64_t cpu);

/* These three give false with errno set. The disk is the first that NVMe has. With no file system,
 * a folder is bound to another. */
bool platform_load_module(const char *path);
bool platform_make_disk_device(const char *path);
bool platform_mount(const char *device, const char *folder, const char *file_system);

/* Nothing else in a guest does this. */
void platform_raise_loopback(void);

#endif
