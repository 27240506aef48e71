/** Matrices off the heap, on OpenBLAS, for problems too large for plain Java. */
@NullMarked
package org.meshc.runtime.math.blas;

import org.jspecify.annotations.NullMarked;
