/** A chip while it is being programmed: which cells are settled, which links carry light, and what is left. */
@NullMarked
package org.meshc.compiler.place.floorplan;

import org.jspecify.annotations.NullMarked;
