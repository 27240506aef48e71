/** Running long jobs: threads, progress and the memory that they may use. */
@NullMarked
package org.meshc.runtime.task;

import org.jspecify.annotations.NullMarked;
