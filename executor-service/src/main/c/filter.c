#include "filter.h"

#include <errno.h>
#include <fcntl.h>
#include <linux/audit.h>
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <sched.h>
#include <stddef.h>
#include <sys/ioctl.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "fail.h"
#include "process.h"
#include "settings.h"

#if defined(__x86_64__)
#define NATIVE_ARCH AUDIT_ARCH_X86_64
#elif defined(__aarch64__)
#define NATIVE_ARCH AUDIT_ARCH_AARCH64
#else
#error "Cordon's sandboxes run on x86-64 and arm64"
#endif

/* Newer than some supported headers. Calls from 424 on have one number on every architecture. */
enum { CALL_OPENAT2 = 437, CALL_MOUNT_SETATTR = 442, CALL_QUOTACTL_FD = 443, CALL_OPEN_TREE_ATTR = 467 };
enum { WAIT_KILLABLE = 1 << 5, NEW_TIME_NAMESPACE = 0x80, FIRST_X32_CALL = 0x40000000 };

#define COUNT(array) (sizeof(array) / sizeof *(array))
#define REFUSE(error) (SECCOMP_RET_ERRNO | (error))
#define PRETEND REFUSE(0)
#define NAMESPACES \
  (CLONE_NEWUSER | CLONE_NEWNS | CLONE_NEWPID | CLONE_NEWNET | CLONE_NEWIPC | CLONE_NEWUTS | CLONE_NEWCGROUP)

static const int forbidden[] = {
    SYS_mount, SYS_umount2, SYS_pivot_root, SYS_chroot, SYS_setns, SYS_open_tree, SYS_move_mount,
    SYS_fsopen, SYS_fsconfig, SYS_fsmount, SYS_fspick, CALL_MOUNT_SETATTR, CALL_OPEN_TREE_ATTR,
    SYS_bpf, SYS_perf_event_open, SYS_userfaultfd, SYS_keyctl, SYS_add_key, SYS_request_key,
    SYS_init_module, SYS_finit_module, SYS_delete_module, SYS_kexec_load, SYS_kexec_file_load,
    SYS_reboot, SYS_swapon, SYS_swapoff, SYS_acct, SYS_syslog, SYS_quotactl, CALL_QUOTACTL_FD,
    SYS_open_by_handle_at, SYS_fanotify_init, SYS_settimeofday, SYS_clock_settime,
#ifdef __x86_64__
    SYS_iopl, SYS_ioperm, SYS_modify_ldt, SYS_uselib,
#endif
};

/* Their arguments are out of a filter's sight. Told that they do not exist, libraries fall back. */
static const int absent[] = {SYS_clone3, SYS_io_uring_setup, SYS_io_uring_enter, SYS_io_uring_register};

static const int aimed_at_a_process[] = {
    SYS_kill, SYS_tkill, SYS_tgkill, SYS_rt_sigqueueinfo, SYS_rt_tgsigqueueinfo, SYS_pidfd_open,
    SYS_prlimit64, SYS_process_vm_readv, SYS_process_vm_writev, SYS_sched_setaffinity,
    SYS_sched_setscheduler, SYS_sched_setattr,
};

/* Other families, such as vsock, are not confined by a network namespace. */
static const int socket_families[] = {AF_UNIX, AF_INET, AF_INET6, AF_NETLINK};

static struct sock_filter code[256];
static unsigned short length;

static void emit(int operation, uint32_t operand, int if_true, int if_false) {
  if (length == COUNT(code)) refuse("the system call filter is too long");
  code[length++] = (struct sock_filter){(uint16_t)operation, (uint8_t)if_true, (uint8_t)if_false, operand};
}

static void load(size_t offset) { emit(BPF_LD | BPF_W | BPF_ABS, (uint32_t)offset, 0, 0); }
static void load_call(void) { load(offsetof(struct seccomp_data, nr)); }
/* The low half, which is all that the kernel reads of an int. */
static void load_argument(int index) { load(offsetof(struct seccomp_data, args) + 8 * (size_t)index); }
static void jump(int test, uint32_t operand, int if_true, int if_false) { emit(BPF_JMP | test, operand, if_true, if_false); }
static void give(uint32_t verdict) { emit(BPF_RET, verdict, 0, 0); }

/* Each rule below starts and, unless it gives a verdict, ends with the call's number loaded. */
static void on_call(int call, uint32_t verdict) {
  jump(BPF_JEQ, (uint32_t)call, 0, 1);
  give(verdict);
}

static void on_argument(int call, int index, int test, uint32_t operand, uint32_t verdict) {
  jump(BPF_JEQ, (uint32_t)call, 0, 4);
  load_argument(index);
  jump(test, operand, 0, 1);
  give(verdict);
  load_call();
}

static int install(unsigned flags) {
  return (int)syscall(SYS_seccomp, SECCOMP_SET_MODE_FILTER, flags, &(struct sock_fprog){length, code});
}

void filter_sandbox(void) {
  length = 0;
  load(offsetof(struct seccomp_data, arch));
  jump(BPF_JEQ, NATIVE_ARCH, 1, 0);
  give(REFUSE(ENOSYS));
  load_call();
  jump(BPF_JGE, FIRST_X32_CALL, 0, 1);
  give(REFUSE(ENOSYS));
  for (size_t i = 0; i < COUNT(forbidden); i++) on_call(forbidden[i], REFUSE(EPERM));
  for (size_t i = 0; i < COUNT(absent); i++) on_call(absent[i], REFUSE(ENOSYS));
  on_argument(SYS_clone, 0, BPF_JSET, NAMESPACES, REFUSE(EPERM));
  on_argument(SYS_unshare, 0, BPF_JSET, NAMESPACES | NEW_TIME_NAMESPACE, REFUSE(EPERM));
  on_argument(SYS_ioctl, 1, BPF_JEQ, TIOCSTI, REFUSE(EPERM));
  on_argument(SYS_ioctl, 1, BPF_JEQ, TIOCLINUX, REFUSE(EPERM));
  for (size_t i = 0; i < COUNT(socket_families); i++) {
    on_argument(SYS_socket, 0, BPF_JEQ, (uint32_t)socket_families[i], SECCOMP_RET_ALLOW);
  }
  on_call(SYS_socket, REFUSE(EAFNOSUPPORT));
  give(SECCOMP_RET_ALLOW);
  if (install(0) != 0) fail("cannot install the system call filter");
}

static void protect_tag(void) {
  on_argument(SYS_setrlimit, 0, BPF_JEQ, tag_resource(), REFUSE(EPERM));
  /* prlimit64 may read the tag: then both halves of its third argument are zero. */
  jump(BPF_JEQ, SYS_prlimit64, 0, 8);
  load_argument(1);
  jump(BPF_JEQ, tag_resource(), 0, 5);
  load_argument(2);
  jump(BPF_JEQ, 0, 0, 2);
  load(offsetof(struct seccomp_data, args[2]) + 4);
  jump(BPF_JEQ, 0, 1, 0);
  give(REFUSE(EPERM));
  load_call();
}

static void notify_open(int call, int flags_index) {
  on_argument(call, flags_index, BPF_JSET, O_WRONLY | O_DIRECTORY | O_PATH | O_TRUNC, SECCOMP_RET_ALLOW);
  on_call(call, SECCOMP_RET_USER_NOTIF);
}

int filter_command(bool gate, bool reads) {
  length = 0;
  load_call();
  for (size_t i = 0; i < COUNT(aimed_at_a_process); i++) {
    on_argument(aimed_at_a_process[i], 0, BPF_JEQ, 1, REFUSE(EPERM));
  }
  on_argument(SYS_ptrace, 1, BPF_JEQ, 1, REFUSE(EPERM));
  /* One command may not end all the others, a task's services among them, at a stroke. */
  on_argument(SYS_kill, 0, BPF_JEQ, (uint32_t)-1, REFUSE(EPERM));
  protect_tag();
  if (settings.cores) on_call(SYS_sched_setaffinity, PRETEND);
  if (gate) {
    /* The gate cannot read the arguments of a process that has made itself untraceable. */
    on_argument(SYS_prctl, 0, BPF_JEQ, PR_SET_DUMPABLE, PRETEND);
    on_call(SYS_execve, SECCOMP_RET_USER_NOTIF);
    on_call(SYS_execveat, SECCOMP_RET_USER_NOTIF);
  }
  if (gate && reads) {
#ifdef SYS_open
    notify_open(SYS_open, 1);
#endif
    notify_open(SYS_openat, 2);
    on_call(CALL_OPENAT2, REFUSE(ENOSYS));
  }
  give(SECCOMP_RET_ALLOW);
  if (!gate) return install(0);
  /* Before Linux 5.19, a handled signal interrupts a held exec, which is then asked again. */
  int listener = install(SECCOMP_FILTER_FLAG_NEW_LISTENER | WAIT_KILLABLE);
  return listener >= 0 ? listener : install(SECCOMP_FILTER_FLAG_NEW_LISTENER);
}
