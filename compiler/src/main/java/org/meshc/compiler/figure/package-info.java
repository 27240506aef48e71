/** The figures of merit that a program can name. A new one is a class here, and a line in {@code FigureBuiltins}. */
@NullMarked
package org.meshc.compiler.figure;

import org.jspecify.annotations.NullMarked;
