package org.gleba.repl.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.BufferedInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.net.InetAddress;
import java.net.Socket;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Enough of the Debug Adapter Protocol for a test. Messages stay JSON text, written here with single quotes. */
final class DapClient implements AutoCloseable {
    private static final int PATIENCE_MILLIS = 120_000;

    private final Socket socket;
    private final InputStream in;
    private final List<String> unread = new ArrayList<>();
    private int sequence;

    DapClient(int port) throws IOException {
        socket = new Socket(InetAddress.getByName("127.0.0.1"), port);
        socket.setSoTimeout(PATIENCE_MILLIS);
        in = new BufferedInputStream(socket.getInputStream());
    }

    /** Gives the response, which must tell of success. */
    String request(String command, String arguments) throws IOException {
        String json = "{'type':'request','seq':" + ++sequence + ",'command':'" + command + "','arguments':{" + arguments
                + "}}";
        byte[] body = json.replace('\'', '"').getBytes(StandardCharsets.UTF_8);
        socket.getOutputStream()
                .write(("Content-Length: " + body.length + "\r\n\r\n").getBytes(StandardCharsets.UTF_8));
        socket.getOutputStream().write(body);
        String response = await("request_seq", Integer.toString(sequence));
        assertThat(field(response, "success")).as(response).isEqualTo("true");
        return response;
    }

    String event(String name) throws IOException {
        return await("event", name);
    }

    static String field(String message, String key) {
        return fields(message, key).getFirst();
    }

    /** Every string, number or truth value under the key, at any depth. */
    static List<String> fields(String message, String key) {
        Matcher matcher =
                Pattern.compile("\"" + key + "\":(?:\"([^\"]*)\"|(\\w+))").matcher(message);
        return matcher.results()
                .map(found -> found.group(found.group(1) == null ? 2 : 1))
                .toList();
    }

    private String await(String key, String value) throws IOException {
        for (int i = 0; ; i++) {
            if (i == unread.size()) {
                unread.add(receive());
            }
            if (fields(unread.get(i), key).contains(value)) {
                return unread.remove(i);
            }
            if (key.equals("event")) {
                assertThat(fields(unread.get(i), key))
                        .as("%s never came: %s", value, unread)
                        .doesNotContain("terminated");
            }
        }
    }

    private String receive() throws IOException {
        StringBuilder header = new StringBuilder();
        while (header.indexOf("\r\n\r\n") < 0) {
            int next = in.read();
            if (next < 0) {
                throw new EOFException("the debugger hung up after " + unread);
            }
            header.append((char) next);
        }
        int length = Integer.parseInt(header.toString().replaceAll("\\D", ""));
        return new String(in.readNBytes(length), StandardCharsets.UTF_8);
    }

    @Override
    public void close() throws IOException {
        socket.close();
    }
}
