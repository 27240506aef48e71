/** What was found at each point of a study, computed once, and its JSON. */
@NullMarked
package org.meshc.engine.result;

import org.jspecify.annotations.NullMarked;
