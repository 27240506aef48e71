package org.meshc.compiler.value;

import org.meshc.grammar.source.Code;

/** What can be wrong with a program's names, values and declarations. */
public enum LanguageCode implements Code {
    UNKNOWN_NAME("""
            Nothing with this name is defined here. A param, a let or an instance must come before its first use;
            components and chips may come anywhere in the file. The standard library's names need a `use` line, such
            as `use std.chips`."""),
    DUPLICATE_NAME("""
            A name is defined once in its block, and its value never changes. To make a part in each iteration of a
            loop and keep them all, index the name: c[i] = cell()."""),
    UNKNOWN_UNIT("""
            The word after a number is its unit, and must come from the language's list: lengths (pm to km), powers
            (nW to W, dBm), dB, dB/cm and similar units, times (fs to s), deg, rad, K and %. Case matters. To
            multiply by a name, write the star: 2 * pi."""),
    MISSING_UNIT("""
            A length, power, loss or time needs its unit, even when it is zero, since 120 could mean micrometres or
            metres. Write waveguide(120 um). Only angles have a default, which is radians."""),
    WRONG_UNIT("""
            The quantity has the wrong dimension, or two quantities of different dimensions were added or compared.
            dBm is a level and dB a ratio: dBm ± dB is dBm, dBm − dBm is dB, and no other arithmetic is allowed on a
            level. watts(level) turns one into a linear power."""),
    WRONG_TYPE("""
            The value has the wrong type: a string where a number belongs, or a number that is called or indexed, for
            example."""),
    OUT_OF_RANGE("""
            The value has the right type but is outside the allowed range. A coupling is a power ratio, from 0 to 1;
            counts are integers; lengths and losses are not negative, because passive parts have no gain."""),
    BAD_ARITHMETIC("""
            The result is not a finite number: a division by zero, the root or logarithm of a negative number, or an
            overflow."""),
    BAD_INDEX("""
            Indices are integers that count from 0, and a range a..b stops before b. So a bus of four has x[0..4],
            whose last element is x[3]."""),
    UNKNOWN_MEMBER("""
            The word after a dot names a port of an instance. Built-in parts have the buses `in` and `out`, a component
            has the ports that it declares, and `chip` has `cell`, `shifter` and `port`."""),
    BAD_ARGUMENTS("""
            Arguments are given by position or by name, and positional arguments come first. Each is given at most
            once, and those without a default must be given. The settings of a train block follow the same rules."""),
    MISPLACED("""
            This statement or part is not allowed here. A file holds use, param, let, component, chip, circuit, bench
            and train. Ports, parts and connections belong in a component, a chip or a circuit. A circuit on a chip
            cannot add parts, since the chip is fixed hardware, and `route` and `ring` need a chip to be placed on."""),
    BAD_USE("""
            `use std.name` loads a module of the standard library, and `use "lab.mesh"` a file relative to this one.
            The module does not exist, or the file cannot be read."""),
    CIRCULAR_USE("""
            A file uses itself, directly or through others. Move the shared definitions into a third file that uses
            neither."""),
    ENDLESS_RECURSION("""
            A component or formula may call itself, to a depth of 1,000. Beyond that, the recursion is assumed to be
            infinite. Put the call under an `if` that is false for the base case."""),
    TOO_LARGE("""
            The program exceeds a limit that is far above normal use: 1,000,000 parts in a circuit, 2,000,000 values
            in a list, 50,000,000 evaluation steps, 4,000 terms in a formula of free values or figures, 10,000 points
            in a study, or 64 MB of source. Look for a size that is larger than you meant."""),
    FAILED_ASSERTION("""
            A `require` on plain values is false. Components use these to state what their arguments must satisfy."""),
    NOTHING_TO_DO("""
            The file declares no circuit and no bench, so there is nothing to check or compile. A file of components
            alone is a library: load it from another with `use "name.mesh"`. `meshc init` writes an example program."""),
    BAD_OVERRIDE("""
            --set, --vary and a study's `for` change a value that the program declares with `param`; a `let` cannot
            be changed. The new value must have the same type and dimension as the default.""");

    private final String explanation;

    LanguageCode(String explanation) {
        this.explanation = explanation;
    }

    @Override
    public String explanation() {
        return explanation;
    }
}
