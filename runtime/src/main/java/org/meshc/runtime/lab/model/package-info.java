/** A trained model in the lab: the rows to show, and predictions from a device. */
@NullMarked
package org.meshc.runtime.lab.model;

import org.jspecify.annotations.NullMarked;
