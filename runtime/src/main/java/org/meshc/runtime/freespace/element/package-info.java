/** What may stand between a bench's modulator and its cameras. */
@NullMarked
package org.meshc.runtime.freespace.element;

import org.jspecify.annotations.NullMarked;
