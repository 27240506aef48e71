package org.meshc.cli.editor;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.URI;
import java.nio.channels.Channels;
import java.nio.channels.Pipe;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.LinkedBlockingQueue;
import org.eclipse.lsp4j.CompletionItem;
import org.eclipse.lsp4j.CompletionParams;
import org.eclipse.lsp4j.DefinitionParams;
import org.eclipse.lsp4j.Diagnostic;
import org.eclipse.lsp4j.DidChangeTextDocumentParams;
import org.eclipse.lsp4j.DidOpenTextDocumentParams;
import org.eclipse.lsp4j.DocumentFormattingParams;
import org.eclipse.lsp4j.FormattingOptions;
import org.eclipse.lsp4j.HoverParams;
import org.eclipse.lsp4j.InitializeParams;
import org.eclipse.lsp4j.Location;
import org.eclipse.lsp4j.MessageActionItem;
import org.eclipse.lsp4j.MessageParams;
import org.eclipse.lsp4j.Position;
import org.eclipse.lsp4j.PublishDiagnosticsParams;
import org.eclipse.lsp4j.Range;
import org.eclipse.lsp4j.ShowMessageRequestParams;
import org.eclipse.lsp4j.TextDocumentContentChangeEvent;
import org.eclipse.lsp4j.TextDocumentIdentifier;
import org.eclipse.lsp4j.TextDocumentItem;
import org.eclipse.lsp4j.TextEdit;
import org.eclipse.lsp4j.VersionedTextDocumentIdentifier;
import org.eclipse.lsp4j.jsonrpc.Launcher;
import org.eclipse.lsp4j.launch.LSPLauncher;
import org.eclipse.lsp4j.services.LanguageClient;
import org.eclipse.lsp4j.services.LanguageServer;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Through a real client, connected by pipes. In a test's text, | marks the cursor. */
@Timeout(60)
class MeshServerTest {
    private final BlockingQueue<PublishDiagnosticsParams> published = new LinkedBlockingQueue<>();
    private LanguageServer server;
    private Thread serving;
    private TextDocumentIdentifier document;

    @TempDir
    Path folder;

    @BeforeEach
    void connect() throws IOException {
        Pipe requests = Pipe.open();
        Pipe responses = Pipe.open();
        serving = new Thread(() -> MeshServer.serve(
                Channels.newInputStream(requests.source()), Channels.newOutputStream(responses.sink())));
        serving.start();
        Launcher<LanguageServer> launcher = LSPLauncher.createClientLauncher(
                new Client(), Channels.newInputStream(responses.source()), Channels.newOutputStream(requests.sink()));
        assertThat(launcher.startListening().isDone()).isFalse();
        server = launcher.getRemoteProxy();
        assertThat(server.initialize(new InitializeParams())
                        .join()
                        .getCapabilities()
                        .getHoverProvider()
                        .getLeft())
                .isTrue();
        document = new TextDocumentIdentifier(
                folder.resolve("my circuit.mesh").toUri().toString());
    }

    @AfterEach
    void disconnect() throws InterruptedException {
        server.shutdown().join();
        server.exit();
        serving.join();
    }

    private Position open(String marked) {
        server.getTextDocumentService()
                .didOpen(new DidOpenTextDocumentParams(
                        new TextDocumentItem(document.getUri(), "mesh", 1, marked.replace("|", ""))));
        String before = marked.substring(0, Math.max(0, marked.indexOf('|')));
        return new Position(
                (int) before.chars().filter(letter -> letter == '\n').count(),
                before.length() - before.lastIndexOf('\n') - 1);
    }

    @Test
    void errorsComeAndGoAsTheTextChanges() throws InterruptedException {
        open("circuit c {\n  let s = ['😀', waveguide(120)]\n}");
        Diagnostic error = published.take().getDiagnostics().get(0);
        assertThat(error.getCode().getLeft()).isEqualTo("missing-unit");
        assertThat(error.getRange()).isEqualTo(new Range(new Position(1, 27), new Position(1, 30)));
        assertThat(error.getMessage()).contains("write 120 um");

        // This does not fit the chip, which only placing it would show.
        String unplaceable =
                "use std.chips\ncircuit c on smartlight { laser(1550 nm) -> splitter(90) -> encoder(90) -> random(90) -> detector(90) }";
        server.getTextDocumentService()
                .didChange(new DidChangeTextDocumentParams(
                        new VersionedTextDocumentIdentifier(document.getUri(), 2),
                        List.of(new TextDocumentContentChangeEvent(unplaceable))));
        assertThat(published.take().getDiagnostics()).isEmpty();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '#', textBlock = """
            circuit c {;  laser(1550 |;}                           # nm           # laser
            circuit c {;  laser(1550 nm, |;}                       # power        # nm
            param nodes = 3;circuit c {;  random(no|               # nodes        # nm
            use std.rings;circuit c {;  r = add_drop();  r.|;}     # drop         # laser
            use std.chips;circuit c on smartlight {;  chip.c|;}    # cell         # in
            use std.chips;circuit c on smartlight(|) {}            # cell_loss    # nm
            circuit c {};train c {;  rep|;}                        # repeats      # laser
            circuit c {;  require |;}                              # feedforward  # nm
            use std.|                                              # chips        # laser
            circuit a {;  x = cell();};circuit b {;  |;}           # set          # x
            """)
    void completionSuitsThePlace(String text, String offered, String withheld) {
        Position cursor = open(text.replace(';', '\n'));
        assertThat(server.getTextDocumentService()
                        .completion(new CompletionParams(document, cursor))
                        .join()
                        .getLeft())
                .map(CompletionItem::getLabel)
                .contains(offered)
                .doesNotContain(withheld);
    }

    @Test
    void hoverGivesUnitsAndDefaults() {
        assertThat(hover("circuit c { dete|ctor() }")).contains("floor = -35 dBm", "a power");
        assertThat(hover("circuit c { detector(fl|oor = -30 dBm) }"))
                .contains("noise floor")
                .doesNotContain("integer");
        assertThat(hover("# How big it is.\nparam radius = 10 um\nlet a = rad|ius"))
                .contains("param radius = 10 um", "How big it is.");
    }

    private String hover(String text) {
        return server.getTextDocumentService()
                .hover(new HoverParams(document, open(text)))
                .join()
                .getContents()
                .getRight()
                .getValue();
    }

    @Test
    void definitionsAreFoundHereInUsedFilesAndInTheLibrary() throws IOException {
        assertThat(definition("param n = 1\ncomponent a(n) { let m = n| }")
                        .getRange()
                        .getStart())
                .isEqualTo(new Position(1, 12));

        Path lab = Files.writeString(folder.resolve("lab.mesh"), "\ncomponent arm {}");
        assertThat(definition("use \"lab.mesh\"\ncircuit c { a|rm() }"))
                .isEqualTo(new Location(lab.toUri().toString(), new Range(new Position(1, 10), new Position(1, 13))));

        Location chip = definition("use std.chips\ncircuit c on smart|light {}");
        assertThat(Files.readAllLines(Path.of(URI.create(chip.getUri())))
                        .get(chip.getRange().getStart().getLine()))
                .startsWith("chip smartlight");
    }

    private Location definition(String text) {
        return server.getTextDocumentService()
                .definition(new DefinitionParams(document, open(text)))
                .join()
                .getLeft()
                .get(0);
    }

    @Test
    void formattingReplacesTheWholeText() {
        open("let a=1nm\n\n\n");
        assertThat(server.getTextDocumentService()
                        .formatting(new DocumentFormattingParams(document, new FormattingOptions()))
                        .join()
                        .get(0))
                .isEqualTo(new TextEdit(new Range(new Position(0, 0), new Position(3, 0)), "let a = 1 nm\n"));
    }

    private final class Client implements LanguageClient {
        @Override
        public void publishDiagnostics(PublishDiagnosticsParams diagnostics) {
            published.add(diagnostics);
        }

        @Override
        public void telemetryEvent(Object event) {}

        @Override
        public void showMessage(MessageParams message) {}

        @Override
        public CompletableFuture<MessageActionItem> showMessageRequest(ShowMessageRequestParams request) {
            return new CompletableFuture<>();
        }

        @Override
        public void logMessage(MessageParams message) {}
    }
}
