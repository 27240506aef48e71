/** The linear readout: its targets, its penalty and its predictions. */
@NullMarked
package org.meshc.runtime.learn.readout;

import org.jspecify.annotations.NullMarked;
