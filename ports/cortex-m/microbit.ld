/* The nRF51822 of the first micro:bit, with only 12 KB of its 16 KB of RAM. */
MEMORY {
    FLASH (rx) : ORIGIN = 0, LENGTH = 252K
    SAVED (r) : ORIGIN = 252K, LENGTH = 4K
    RAM (rw)  : ORIGIN = 0x20000000, LENGTH = 12K
}

SECTIONS {
    .text : { KEEP(*(.vectors)) *(.text*) *(.rodata*) } > FLASH
    .ARM.exidx : { *(.ARM.exidx*) } > FLASH
    .pack : ALIGN(8) { KEEP(*(.pack)) } > FLASH
    /* The stack comes first, so that an overflow faults and corrupts nothing. */
    .stack (NOLOAD) : { stack_begin = .; . += 3700; stack_end = .; } > RAM
    .bss (NOLOAD) : { bss_begin = .; *(.bss*) bss_end = .; } > RAM
    .data : { *(.data*) *(.init_array*) } > RAM
    saved_begin = ORIGIN(SAVED);
}
ASSERT(SIZEOF(.data) == 0, "the startup code initializes no data")
ENTRY(start)
