//! What MSVC's start-up code would give a Rust program. The rest is in Wine's DLLs.

#![no_std]

core::arch::global_asm!(
    r#"
    .text
    .globl mainCRTStartup
mainCRTStartup:                 // Rust reads the arguments itself.
    sub rsp, 40
    call main
    mov ecx, eax
    call ExitProcess

    .data
    .globl _tls_index, "??_7type_info@@6B@"
_tls_index: .long 0
"??_7type_info@@6B@": .quad 0

    // The linker sorts thread-local data and its callbacks between these marks.
    .section .tls, "dw"
tls_start: .quad 0
    .section .tls$ZZZ, "dw"
tls_end: .quad 0
    .section .CRT$XLA, "dr"
    .balign 8
callbacks: .quad 0
    .section .CRT$XLZ, "dr"
    .quad 0
    .section .rdata, "dr"
    .balign 8
    .globl _tls_used
_tls_used: .quad tls_start, tls_end, _tls_index, callbacks + 8, 0
    "#
);
