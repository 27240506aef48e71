/** Small numerical tools that every other package may use: vectors, decibels, shortest paths, phases and seeds. */
@NullMarked
package org.meshc.runtime.math;

import org.jspecify.annotations.NullMarked;
