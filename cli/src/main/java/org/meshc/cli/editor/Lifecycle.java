package org.meshc.cli.editor;

import java.util.concurrent.CompletableFuture;
import java.util.regex.Pattern;
import org.eclipse.lsp4j.jsonrpc.MessageConsumer;
import org.eclipse.lsp4j.jsonrpc.RemoteEndpoint;
import org.eclipse.lsp4j.jsonrpc.messages.Message;
import org.eclipse.lsp4j.jsonrpc.messages.NotificationMessage;
import org.eclipse.lsp4j.jsonrpc.messages.RequestMessage;
import org.eclipse.lsp4j.jsonrpc.messages.ResponseError;
import org.eclipse.lsp4j.jsonrpc.messages.ResponseErrorCode;
import org.eclipse.lsp4j.jsonrpc.messages.ResponseMessage;

/**
 * Refuses requests and drops notifications that the server does not implement, and all of them before {@code initialize}
 * and after {@code shutdown}, except {@code exit}.
 */
final class Lifecycle {
    /** LSP4J knows every method of the protocol, and would answer the others with an internal error. */
    private static final Pattern IMPLEMENTED = Pattern.compile("initialize|shutdown|textDocument/"
            + "(didOpen|didChange|didSave|didClose|completion|hover|definition|formatting)");

    private enum Phase {
        WAITING,
        SERVING,
        SHUT_DOWN
    }

    private final CompletableFuture<MessageConsumer> toClient = new CompletableFuture<>();
    private volatile Phase phase = Phase.WAITING;

    /** Is given the consumers of both directions, and guards the one that leads to the server. */
    MessageConsumer wrap(MessageConsumer consumer) {
        if (consumer instanceof RemoteEndpoint) {
            return message -> receive(message, consumer);
        }
        toClient.complete(consumer);
        return consumer;
    }

    boolean isShutDown() {
        return phase == Phase.SHUT_DOWN;
    }

    private void receive(Message message, MessageConsumer server) {
        if (message instanceof RequestMessage request) {
            boolean initializes = request.getMethod().equals("initialize");
            if (phase == (initializes ? Phase.WAITING : Phase.SERVING) && isImplemented(request.getMethod())) {
                phase = request.getMethod().equals("shutdown") ? Phase.SHUT_DOWN : Phase.SERVING;
                server.consume(message);
            } else {
                refuse(request);
            }
        } else if (message instanceof NotificationMessage notice
                && (notice.getMethod().equals("exit")
                        || (phase == Phase.SERVING && isImplemented(notice.getMethod())))) {
            server.consume(message);
        }
    }

    private static boolean isImplemented(String method) {
        return IMPLEMENTED.matcher(method).matches();
    }

    private void refuse(RequestMessage request) {
        ResponseMessage response = new ResponseMessage();
        response.setRawId(request.getRawId());
        response.setError(
                switch (phase) {
                    case WAITING ->
                        new ResponseError(ResponseErrorCode.ServerNotInitialized, "send `initialize` first", null);
                    case SERVING ->
                        isImplemented(request.getMethod())
                                ? new ResponseError(
                                        ResponseErrorCode.InvalidRequest, "the server is already initialized", null)
                                : new ResponseError(
                                        ResponseErrorCode.MethodNotFound,
                                        "the server has no method " + request.getMethod(),
                                        null);
                    case SHUT_DOWN ->
                        new ResponseError(ResponseErrorCode.InvalidRequest, "the server has shut down", null);
                });
        toClient.join().consume(response);
    }
}
