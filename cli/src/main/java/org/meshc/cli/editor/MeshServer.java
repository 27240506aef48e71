package org.meshc.cli.editor;

import java.io.InputStream;
import java.io.OutputStream;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import org.eclipse.lsp4j.CompletionOptions;
import org.eclipse.lsp4j.DidChangeConfigurationParams;
import org.eclipse.lsp4j.DidChangeWatchedFilesParams;
import org.eclipse.lsp4j.InitializeParams;
import org.eclipse.lsp4j.InitializeResult;
import org.eclipse.lsp4j.PublishDiagnosticsParams;
import org.eclipse.lsp4j.ServerCapabilities;
import org.eclipse.lsp4j.ServerInfo;
import org.eclipse.lsp4j.SetTraceParams;
import org.eclipse.lsp4j.TextDocumentSyncKind;
import org.eclipse.lsp4j.TextDocumentSyncOptions;
import org.eclipse.lsp4j.jsonrpc.Launcher;
import org.eclipse.lsp4j.launch.LSPLauncher;
import org.eclipse.lsp4j.services.LanguageClient;
import org.eclipse.lsp4j.services.LanguageServer;
import org.eclipse.lsp4j.services.TextDocumentService;
import org.eclipse.lsp4j.services.WorkspaceService;
import org.jspecify.annotations.Nullable;
import org.meshc.runtime.io.InputException;

/** Speaks the Language Server Protocol. */
public final class MeshServer implements LanguageServer {
    private final CompletableFuture<LanguageClient> client = new CompletableFuture<>();
    private final CompletableFuture<Boolean> ended = new CompletableFuture<>();
    private final Lifecycle lifecycle = new Lifecycle();
    private final Documents documents = new Documents(this::publish);

    private MeshServer() {}

    /** Returns when the client says to exit, or goes away. The protocol makes an exit with no shutdown a failure. */
    public static void serve(InputStream in, OutputStream out) {
        MeshServer server = new MeshServer();
        Launcher<LanguageClient> launcher = new LSPLauncher.Builder<LanguageClient>()
                .setLocalService(server)
                .setRemoteInterface(LanguageClient.class)
                .setInput(in)
                .setOutput(out)
                .wrapMessages(server.lifecycle::wrap)
                .create();
        server.client.complete(launcher.getRemoteProxy());
        Future<Void> listening = launcher.startListening();
        new Thread(() -> server.endAfter(listening), "meshc-lsp").start();
        if (!server.ended.join()) {
            throw new InputException(InputException.Kind.BAD_DATA, "the editor sent `exit` without `shutdown`");
        }
    }

    private void publish(PublishDiagnosticsParams diagnostics) {
        if (!lifecycle.isShutDown()) {
            client.join().publishDiagnostics(diagnostics);
        }
    }

    private void endAfter(Future<Void> listening) {
        try {
            listening.get();
            ended.complete(true);
        } catch (InterruptedException | ExecutionException failure) {
            ended.completeExceptionally(failure);
        }
    }

    @Override
    public CompletableFuture<InitializeResult> initialize(InitializeParams params) {
        TextDocumentSyncOptions sync = new TextDocumentSyncOptions();
        sync.setOpenClose(true);
        sync.setChange(TextDocumentSyncKind.Full);
        sync.setSave(true);
        ServerCapabilities capabilities = new ServerCapabilities();
        capabilities.setTextDocumentSync(sync);
        capabilities.setCompletionProvider(new CompletionOptions(false, List.of(".", "(")));
        capabilities.setHoverProvider(true);
        capabilities.setDefinitionProvider(true);
        capabilities.setDocumentFormattingProvider(true);
        return CompletableFuture.completedFuture(new InitializeResult(capabilities, new ServerInfo("meshc")));
    }

    @Override
    public CompletableFuture<@Nullable Object> shutdown() {
        return CompletableFuture.completedFuture(null);
    }

    @Override
    public void exit() {
        ended.complete(lifecycle.isShutDown());
    }

    @Override
    public TextDocumentService getTextDocumentService() {
        return documents;
    }

    @Override
    public WorkspaceService getWorkspaceService() {
        return new WorkspaceService() {
            @Override
            public void didChangeConfiguration(DidChangeConfigurationParams params) {}

            @Override
            public void didChangeWatchedFiles(DidChangeWatchedFilesParams params) {}
        };
    }

    @Override
    public void setTrace(SetTraceParams params) {}
}
