package org.meshc.runtime.data.text;

import java.io.IOException;
import java.io.Reader;
import java.io.StringReader;
import java.io.UncheckedIOException;
import java.text.Normalizer;
import java.util.Arrays;
import java.util.function.ToIntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.lucene.analysis.CharArrayMap;
import org.apache.lucene.analysis.CharArraySet;
import org.apache.lucene.analysis.LowerCaseFilter;
import org.apache.lucene.analysis.StopFilter;
import org.apache.lucene.analysis.TokenStream;
import org.apache.lucene.analysis.Tokenizer;
import org.apache.lucene.analysis.charfilter.HTMLStripCharFilter;
import org.apache.lucene.analysis.core.KeywordTokenizer;
import org.apache.lucene.analysis.en.EnglishAnalyzer;
import org.apache.lucene.analysis.en.EnglishPossessiveFilter;
import org.apache.lucene.analysis.en.PorterStemFilter;
import org.apache.lucene.analysis.standard.StandardTokenizer;
import org.apache.lucene.analysis.tokenattributes.CharTermAttribute;

/**
 * Finds the words of texts and numbers them: strips markup, lower-cases, drops English stop words and stems. Saved
 * models depend on these steps. One thread uses one of these.
 */
final class Stemmer {
    private static final int DROPPED = -1;
    private static final int FIRST_CAPACITY = 1 << 14;
    private static final CharArraySet STOP_WORDS = stopWords();

    private final Tokenizer splitter = new StandardTokenizer();
    private final CharTermAttribute spelling = splitter.addAttribute(CharTermAttribute.class);
    private final Tokenizer single = new KeywordTokenizer();
    private final TokenStream stemmer =
            new PorterStemFilter(new StopFilter(new LowerCaseFilter(new EnglishPossessiveFilter(single)), STOP_WORDS));
    private final CharTermAttribute stem = stemmer.addAttribute(CharTermAttribute.class);

    // Nearly every word has been seen before, so each spelling goes through the filters only once.
    private final CharArrayMap<Integer> numberOfSpelling = new CharArrayMap<>(FIRST_CAPACITY, false);
    private final ToIntFunction<String> numberOfStem;

    Stemmer(ToIntFunction<String> numberOfStem) {
        this.numberOfStem = numberOfStem;
    }

    /** Negations are kept, since they can turn the meaning of a short text. */
    private static CharArraySet stopWords() {
        Stream<String> all = EnglishAnalyzer.ENGLISH_STOP_WORDS_SET.stream().map(word -> new String((char[]) word));
        return new CharArraySet(all.filter(word -> !word.matches("not?")).toList(), false);
    }

    /** The number of each word in a text, in order. */
    int[] numbersOf(String text) {
        IntStream.Builder numbers = IntStream.builder();
        splitter.setReader(withoutMarkup(Normalizer.normalize(text, Normalizer.Form.NFKC)));
        try (Tokenizer tokens = splitter) {
            tokens.reset();
            while (tokens.incrementToken()) {
                Integer number = numberOfSpelling.get(spelling.buffer(), 0, spelling.length());
                if (number == null) {
                    number = number(spelling.toString());
                    numberOfSpelling.put(Arrays.copyOf(spelling.buffer(), spelling.length()), number);
                }
                if (number != DROPPED) {
                    numbers.add(number);
                }
            }
            tokens.end();
        } catch (IOException impossible) {
            throw new UncheckedIOException(impossible);
        }
        return numbers.build().toArray();
    }

    private static Reader withoutMarkup(String text) {
        Reader plain = new StringReader(text);
        return text.indexOf('<') < 0 && text.indexOf('&') < 0 ? plain : new HTMLStripCharFilter(plain);
    }

    private int number(String word) throws IOException {
        single.setReader(new StringReader(word.replace('’', '\'')));
        try (TokenStream tokens = stemmer) {
            tokens.reset();
            return tokens.incrementToken() ? numberOfStem.applyAsInt(stem.toString()) : DROPPED;
        }
    }
}
