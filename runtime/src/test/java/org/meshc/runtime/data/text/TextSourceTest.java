package org.meshc.runtime.data.text;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.meshc.runtime.data.Dataset;
import org.meshc.runtime.data.Task;
import org.meshc.runtime.data.table.Table;
import org.meshc.runtime.io.InputException;
import org.meshc.runtime.math.Seed;

class TextSourceTest {
    private static final List<String> WORDS = List.of("film good", "bad plot", "fine work", "dull not yet");
    private static final TextLayout TRAINED = new TextLayout("review", List.of("neg", "pos"));

    @TempDir
    Path folder;

    @Test
    void cleaningStripsMarkupCaseStopWordsAndEndings() {
        Texts texts = Texts.of(
                1, row -> "The DIRECTOR’s films<br /><b>were</b> not running &amp; ﬁlming; cafe\u0301 café", TRAINED);

        assertThat(words(texts)).containsExactly("café café director film film not run were");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "review,sentiment\n\"Good, film\",1\nBad plot,0\nFine work,1\n\"Dull,\nnot yet\",0\n",
                "\ufeffid;label;text\r\n1;1;Good film\r\n2;0;Bad plot\r\n\r\n3;1;Fine work\r\n4;0;Dull not yet\r\n",
                "\"Good, film\t1\nBad plot\"\t0\nFine\u0085work\t1\nDull, not yet\t0\n",
                "1\tGood film\n0\t\"Bad\" plot\n1\tFine work\n0\tDull not yet"
            })
    void tablesReadAlikeHoweverTheyAreSaved(String content) throws IOException {
        Path zipped = folder.resolve("data.csv.gz");
        try (OutputStream bytes = new GZIPOutputStream(Files.newOutputStream(zipped))) {
            bytes.write(content.getBytes(StandardCharsets.UTF_8));
        }
        for (Path file : List.of(write("data.txt", content), zipped)) {
            Dataset data = load(file, 10);

            assertThat(words((Texts) data.samples())).isEqualTo(WORDS);
            assertThat(data.labels().values()).containsExactly(1, 0, 1, 0);
        }
    }

    @Test
    void foldersAreClassesAndALimitTakesFromEach() throws IOException {
        for (String name : List.of("pos/1", "pos/2", "neg/1", "neg/2", "neg/.hidden", "unsup/1", "urls_pos")) {
            write("imdb/train/" + name + ".txt", name.replace('/', ' '));
        }

        Dataset data = load(folder.resolve("imdb/train"), 2);

        assertThat(words((Texts) data.samples())).containsExactly("1 neg", "1 po");
        assertThat(data.labels().classes()).containsExactly("neg", "pos");
        assertThat(data.notes()).singleElement().asString().contains("unsup");
        assertThatThrownBy(() -> load(folder.resolve("imdb"), 2)).hasMessageContaining("`train` holds folders");
    }

    @Test
    void aLabelIsNotGuessedAmongSeveral() throws IOException {
        Path file = write(
                "data.csv", "text,stars,mood\nGood film,5,up\nBad plot,1,down\nFine work,5,up\nDull yet,1,down\n");

        assertThatThrownBy(() -> load(file, 10))
                .isInstanceOf(InputException.class)
                .hasMessageContaining("any of stars, mood");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "a.txt:Good, film\nBad, plot\n\nFine, work\nDull, not yet\n",
                "a.txt:\"Good film\nBad plot\"\nFine work\nDull not yet\n",
                "a.txt:Good film\tpos\nBad plot\tneg\nFine work\tpos\nDull not yet\tneg\n",
                "a.csv:\ufeffreview\r\n\"Good, film\"\r\nBad, plot\r\nFine work\r\n\"Dull\r\nnot yet\"\r\n",
                "a.csv:Exported on Monday\n\ntext\nGood film\nBad plot\nFine work\nDull not yet\n",
                "a.csv:Good film\nBad plot\nFine work\nDull not yet\n",
                "a.csv:Good film,pos\nBad plot,neg\nFine work,pos\nDull not yet,neg\n",
                "a.csv:id,body\n1,Good film\n2,Bad plot\n3,Fine work\n4,Dull not yet\n",
                "a.csv:review,source\nGood film,a magazine of the east\nBad plot,b\nFine work,c\nDull not yet,a paper of the distant west\n"
            })
    void newTextsAreFoundWithOrWithoutOtherColumns(String named) throws IOException {
        assertThat(words(TRAINED.read(write(named.substring(0, 5), named.substring(6)))))
                .isEqualTo(WORDS);
    }

    @Test
    void aFirstLineThatMayBeAHeaderIsNotGuessed() throws IOException {
        Path file = write("a.csv", "body\nGood film\nBad plot\n");

        assertThatThrownBy(() -> TRAINED.read(file)).hasMessageContaining("could be a header or a text");
    }

    private static Dataset load(Path file, int rows) {
        return new TextSource(
                        file,
                        Optional.empty(),
                        Optional.empty(),
                        new Table.Options(rows, Optional.empty(), Optional.empty(), Optional.empty(), Optional.empty()),
                        Optional.empty())
                .load(Task.CLASSIFY, new Seed(0));
    }

    private static List<String> words(Texts texts) {
        return Arrays.stream(texts.words())
                .map(row ->
                        Arrays.stream(row).mapToObj(texts.stems()::get).sorted().collect(Collectors.joining(" ")))
                .toList();
    }

    private Path write(String name, String content) throws IOException {
        Files.createDirectories(folder.resolve(name).getParent());
        return Files.writeString(folder.resolve(name), content);
    }
}
