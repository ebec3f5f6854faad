/* What compilers spell differently. */
#ifndef KINDEX_BASE_PLATFORM_COMPILER_H
#define KINDEX_BASE_PLATFORM_COMPILER_H

#if defined(__GNUC__)
#define PRINTF_LIKE(format_at, first_at) __attribute__((format(printf, format_at, first_at)))

/* Runs at one speed wherever the linker puts it. */
#define FIXED_LAYOUT __attribute__((noinline, aligned(64)))
/* An assignment that the compiler may not remove, merge or vectorise. */
#define KEEP(variable, value) __asm__ volatile("" : "=r"(variable) : "0"(value))
/* With a loop's own instructions, one cache line on x86. */
#define ROW_OF_NO_OPS() __asm__ volatile(".rept 58\n\tnop\n\t.endr")

/* For the plugin, which other compilers cannot build. */
#define EXPORTED __attribute__((visibility("default")))
#define MAY_BE_ABSENT __attribute__((weak))
#define AT_LOAD __attribute__((constructor))
#else
#define PRINTF_LIKE(format_at, first_at)
#define FIXED_LAYOUT
#define KEEP(variable, value) (*(volatile uintptr_t *)&(variable) = (value))
#define ROW_OF_NO_OPS() ((void)*(volatile char *)&(char){0})
#endif

/* Whether a chain of KEEPs stays in a register, and so takes the time of its arithmetic alone. */
#if defined(__GNUC__) && defined(__OPTIMIZE__)
#define KEEPS_IN_REGISTERS 1
#else
#define KEEPS_IN_REGISTERS 0
#endif

#if defined(__clang__)
#define COMPILER_NAME "clang " __clang_version__
#elif defined(__GNUC__)
#define COMPILER_NAME "gcc " __VERSION__
#else
#define COMPILER_NAME NULL
#endif

#endif
