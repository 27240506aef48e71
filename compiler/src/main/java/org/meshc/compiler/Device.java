package org.meshc.compiler;

import java.util.List;
import org.meshc.compiler.check.CompiledCircuit;

/** A circuit with all its states, in the order in which they follow one another. Each has its point and its circuit. */
public record Device(List<StudyPoint> points, List<CompiledCircuit> states) {}
