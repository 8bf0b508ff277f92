/* The kernels for any processor. The compiler turns vectors of 16 bytes into what it has. */
#define VECTOR_BYTES 16
#define TARGET

#include "guardians/windows/loops.h"

const kernels gwi_portable_kernels = KERNELS;
