package org.meshc.runtime.data.text;

import static org.meshc.runtime.io.InputException.cannotTrain;

import java.nio.file.Path;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.meshc.runtime.data.Features;
import org.meshc.runtime.data.Samples;
import org.meshc.runtime.data.SparseRow;
import org.meshc.runtime.data.prepare.Preparation;
import org.meshc.runtime.modelfile.archive.Archive;
import org.meshc.runtime.task.Parallel;

/**
 * A fitted {@link TextEncoding}. Each text's weights have unit length.
 *
 * @param words the vocabulary, from the word in most training texts to that in fewest
 * @param idf each word's inverse document frequency, {@code 1 + ln((1 + texts) / (1 + texts that hold it))}
 */
public record TfIdf(TextEncoding encoding, List<String> words, double[] idf, TextLayout layout) implements Preparation {
    public static final String KIND = "tfidf";

    static TfIdf fit(TextEncoding encoding, Texts texts, int[] training) {
        int[] textCounts = new int[texts.stems().size()];
        for (int row : training) {
            int[] words = texts.words()[row];
            for (int i = 0; i < words.length; i++) {
                textCounts[words[i]] += i == 0 || words[i] != words[i - 1] ? 1 : 0;
            }
        }
        List<Integer> kept = IntStream.range(0, textCounts.length)
                .filter(stem -> textCounts[stem] > 0)
                .boxed()
                .sorted(Comparator.<Integer>comparingInt(stem -> -textCounts[stem])
                        .thenComparing(texts.stems()::get))
                .limit(encoding.vocabulary())
                .toList();
        if (kept.isEmpty()) {
            throw cannotTrain("the training texts hold no words; choose their column with `column =`");
        }
        double[] idf = new double[kept.size()];
        Arrays.setAll(idf, at -> 1 + Math.log((1.0 + training.length) / (1 + textCounts[kept.get(at)])));
        return new TfIdf(encoding, kept.stream().map(texts.stems()::get).toList(), idf, texts.layout());
    }

    /** Each text's weights, before any transform. */
    public List<SparseRow> weights(Samples samples) {
        Texts texts = (Texts) samples;
        Map<String, Integer> places = new HashMap<>();
        IntStream.range(0, words.size()).forEach(place -> places.put(words.get(place), place));
        int[] placeOfStem = texts.stems().stream()
                .mapToInt(stem -> places.getOrDefault(stem, -1))
                .toArray();
        return Parallel.map(texts.rows(), row -> weigh(texts.words()[row], placeOfStem));
    }

    private SparseRow weigh(int[] stems, int[] placeOfStem) {
        int[] places = new int[stems.length];
        Arrays.setAll(places, i -> placeOfStem[stems[i]]);
        Arrays.sort(places);
        double[] weights = new double[places.length];
        int distinct = 0;
        double squares = 0;
        for (int start = 0, end = 1; start < places.length; end++) {
            if (end == places.length || places[end] != places[start]) {
                if (places[start] >= 0) {
                    double weight =
                            idf[places[start]] * (encoding.sublinear() ? 1 + Math.log(end - start) : end - start);
                    squares += weight * weight;
                    weights[distinct] = weight;
                    places[distinct++] = places[start];
                }
                start = end;
            }
        }
        double length = Math.sqrt(squares);
        Arrays.setAll(weights, at -> weights[at] / length);
        return new SparseRow(Arrays.copyOf(places, distinct), Arrays.copyOf(weights, distinct));
    }

    @Override
    public Features apply(Samples samples) {
        List<SparseRow> rows = weights(samples);
        int width = encoding.width();
        int size = WalshHadamard.size(encoding.vocabulary());
        Features.Filler transformed = (row, into) -> WalshHadamard.transform(rows.get(row), size, into, width);
        Features.Filler plain = (row, into) -> rows.get(row).fill(into, width);
        return Features.inOneUnit(rows.size(), width, encoding.coefficients() > 0 ? transformed : plain);
    }

    @Override
    public List<String> notes() {
        int dropped = WalshHadamard.size(encoding.vocabulary()) - encoding.coefficients();
        String all = ", all that were found, of " + encoding.vocabulary() + " asked for";
        String found =
                "the vocabulary has " + words.size() + " words" + (words.size() < encoding.vocabulary() ? all : "");
        String lost = "the last " + dropped + " Hadamard coefficients exceed the modulator's modes, and are dropped";
        return encoding.coefficients() == 0 || dropped == 0 ? List.of(found) : List.of(found, lost);
    }

    @Override
    public List<String> warnings(Samples samples) {
        long blank = weights(samples).stream()
                .filter(row -> row.indices().length == 0)
                .count();
        return blank == 0
                ? List.of()
                : List.of(blank + " of " + samples.rows() + " texts have no word that was seen in training");
    }

    @Override
    public Samples read(Path file) {
        return layout.read(file);
    }

    @Override
    public String kind() {
        return KIND;
    }

    @Override
    public void save(Archive archive) {
        archive.putInts("vocabulary", encoding.vocabulary())
                .putInts("sublinear", encoding.sublinear() ? 1 : 0)
                .putInts("coefficients", encoding.coefficients())
                .putTexts("words", words)
                .putDoubles("idf", idf)
                .putText("column", layout.column())
                .putTexts("classes", layout.classes());
    }

    public static TfIdf load(Archive archive) {
        List<String> words = archive.texts("words");
        int vocabulary = archive.integer("vocabulary");
        archive.require(vocabulary >= Math.max(1, words.size()) && vocabulary <= TextEncoding.MAX_WORDS, "vocabulary");
        int coefficients = archive.integer("coefficients");
        archive.require(coefficients >= 0 && coefficients <= WalshHadamard.size(vocabulary), "coefficients");
        TextEncoding encoding = new TextEncoding(vocabulary, archive.integer("sublinear") != 0, coefficients);
        TextLayout layout = new TextLayout(archive.text("column"), archive.texts("classes"));
        return new TfIdf(encoding, words, archive.doubles("idf", words.size()), layout);
    }
}
