package org.meshc.compiler.train;

import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.meshc.compiler.value.Arguments;
import org.meshc.compiler.value.Builtin;
import org.meshc.compiler.value.Parameter;
import org.meshc.compiler.value.Truth;
import org.meshc.compiler.value.Types;
import org.meshc.compiler.value.Value;
import org.meshc.runtime.data.image.ImageSource;
import org.meshc.runtime.data.table.ColumnRef;
import org.meshc.runtime.data.table.Table;
import org.meshc.runtime.data.text.TextEncoding;
import org.meshc.runtime.data.text.TextSource;

/** Texts and images as data, and the encodings of text. */
final class MediaBuiltins {
    private static final Parameter<Path> TEXT_FILE = Parameter.required(
            "file", Types.PATH, "a table (optionally gzipped), or a folder with one subfolder of .txt files per class");
    private static final Parameter<ColumnRef> LABEL = Parameter.optional(
            "label", DataBuiltins.COLUMN, "column to predict; by default the only one other than the text");
    private static final Parameter<ColumnRef> COLUMN =
            Parameter.optional("column", DataBuiltins.COLUMN, "text column; by default the longest");

    private static final Parameter<Path> IMAGE_FILE = Parameter.required(
            "file",
            Types.PATH,
            "an IDX or .npy array (optionally gzipped), a TIFF stack, or a folder with one subfolder of images per class");
    private static final Parameter<Path> LABELS =
            Parameter.optional("labels", Types.PATH, "labels of an array, as IDX, .npy or a table's last column");

    private static final Parameter<Integer> VOCABULARY = Parameter.required(
            "vocabulary", Types.between(1, TextEncoding.MAX_WORDS), "number of most frequent words to keep");
    private static final Parameter<Boolean> SUBLINEAR = Parameter.withDefault(
            "sublinear",
            Types.BOOLEAN,
            Truth.TRUE,
            "whether a word that occurs n times counts as 1 + ln(n) instead of n");
    private static final Parameter<TextEncoding> WEIGHTS = Parameter.required(
            "weights",
            Types.instance(TextEncoding.class, "tfidf(…)")
                    .where(encoding -> encoding.coefficients() == 0, "not yet transformed"),
            "such as tfidf(vocabulary = 10000)");

    static final List<Builtin> ALL = List.of(
            Builtin.declare("text", "Labelled texts.")
                    .as(
                            List.of(
                                    TEXT_FILE,
                                    LABEL,
                                    COLUMN,
                                    DataBuiltins.ROWS,
                                    DataBuiltins.HEADER,
                                    DataBuiltins.SHEET,
                                    DataBuiltins.EXACT_NAMES),
                            MediaBuiltins::text),
            Builtin.declare("images", "Labelled images of equal size.")
                    .as(
                            List.of(IMAGE_FILE, LABELS, DataBuiltins.ROWS, DataBuiltins.EXACT_NAMES),
                            call -> DataBuiltins.data(
                                    "images(…)",
                                    new ImageSource(
                                            call.get(IMAGE_FILE),
                                            call.find(LABELS),
                                            rows(call),
                                            call.find(DataBuiltins.EXACT_NAMES)))),
            Builtin.declare(
                            "tfidf",
                            "Weights each word by its frequency in the text times its inverse document frequency in the"
                                    + " training texts.")
                    .as(
                            List.of(VOCABULARY, SUBLINEAR),
                            call -> DataBuiltins.encoding(
                                    "tfidf(" + call.get(VOCABULARY) + ")",
                                    new TextEncoding(call.get(VOCABULARY), call.get(SUBLINEAR), 0))),
            Builtin.declare(
                            "hadamard",
                            "The Walsh-Hadamard transform, which spreads each word's weight over all the modes.")
                    .as(
                            List.of(WEIGHTS),
                            call -> DataBuiltins.encoding(
                                    "hadamard(…)", call.get(WEIGHTS).withHadamard())));

    private MediaBuiltins() {}

    private static Value text(Arguments call) {
        Table.Options options = new Table.Options(
                rows(call),
                call.find(DataBuiltins.HEADER),
                Optional.empty(),
                call.find(DataBuiltins.SHEET),
                call.find(DataBuiltins.EXACT_NAMES));
        return DataBuiltins.data(
                "text(…)",
                new TextSource(call.get(TEXT_FILE), call.find(LABEL), call.find(COLUMN), options, Optional.empty()));
    }

    private static int rows(Arguments call) {
        return call.find(DataBuiltins.ROWS).orElse(Integer.MAX_VALUE);
    }
}
