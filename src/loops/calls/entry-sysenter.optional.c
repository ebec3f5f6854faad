/* The 32-bit program that entry-sysenter drives (see harness/programs.h). It needs no 32-bit libc.
 */
#include <stdint.h>

enum { CALL_EXIT = 1, CALL_READ = 3, CALL_WRITE = 4, CALL_GETPID = 20 };
enum { VECTOR_END = 0, VECTOR_SYSINFO = 32, NO_SUCH_CALL = 38 };

_Noreturn void begin(const uint32_t *stack);

__asm__(".globl _start\n"
	"_start: movl %esp, %eax\n"
	"andl $-16, %esp\n"
	"subl $12, %esp\n"
	"pushl %eax\n"
	"call begin");

static int32_t by_int80(int32_t number, int32_t descriptor, void *data, uint32_t size)
{
	__asm__ volatile("int $0x80"
			 : "+a"(number)
			 : "b"(descriptor), "c"(data), "d"(size)
			 : "memory");
	return number;
}

/* The stack holds a count, the arguments, the environment and the auxiliary vector. */
static uint32_t find_vdso_entry(const uint32_t *stack)
{
	const uint32_t *word = stack + stack[0] + 2;

	while (*word++ != 0)
		continue;
	for (; word[0] != VECTOR_END; word += 2)
		if (word[0] == VECTOR_SYSINFO)
			return word[1];
	return 0;
}

static int32_t make_calls(uint32_t entry, uint64_t loops)
{
	while (loops-- > 0) {
		int32_t result = CALL_GETPID;

		__asm__ volatile("call *%1" : "+a"(result) : "r"(entry) : "memory", "cc");
		if (result < 0)
			return -result;
	}
	return 0;
}

void begin(const uint32_t *stack)
{
	const uint32_t entry = find_vdso_entry(stack);
	int32_t error = entry != 0 ? make_calls(entry, 1) : NO_SUCH_CALL;
	uint64_t loops = 0;

	while (by_int80(CALL_WRITE, 1, &error, sizeof error) == sizeof error && error == 0 &&
	       by_int80(CALL_READ, 0, &loops, sizeof loops) == sizeof loops)
		error = make_calls(entry, loops);
	for (;;)
		by_int80(CALL_EXIT, 0, 0, 0);
}
