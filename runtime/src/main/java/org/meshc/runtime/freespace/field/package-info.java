/** Batches of sampled fields, and the linear layers that act on them. */
@NullMarked
package org.meshc.runtime.freespace.field;

import org.jspecify.annotations.NullMarked;
