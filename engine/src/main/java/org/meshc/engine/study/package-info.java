/** Checkpoints and remote execution of a study's points. */
@NullMarked
package org.meshc.engine.study;

import org.jspecify.annotations.NullMarked;
