/** Light in time: a drive is modulated, convolved with the circuit's transfer, and detected. */
@NullMarked
package org.meshc.runtime.signal;

import org.jspecify.annotations.NullMarked;
