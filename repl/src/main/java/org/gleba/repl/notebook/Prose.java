package org.gleba.repl.notebook;

import com.google.gson.JsonObject;
import java.io.IOException;
import java.net.URLDecoder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import org.commonmark.Extension;
import org.commonmark.ext.gfm.tables.TablesExtension;
import org.commonmark.node.AbstractVisitor;
import org.commonmark.node.Heading;
import org.commonmark.node.Image;
import org.commonmark.node.Link;
import org.commonmark.node.Node;
import org.commonmark.node.Text;
import org.commonmark.parser.Parser;
import org.commonmark.renderer.html.DefaultUrlSanitizer;
import org.commonmark.renderer.html.HtmlRenderer;
import org.commonmark.renderer.html.UrlSanitizer;
import org.commonmark.renderer.text.TextContentRenderer;
import org.gleba.stdlib.display.Markup;
import org.jspecify.annotations.Nullable;

/** Renders Markdown cells so that the page needs no other file. HTML within them stays text. */
final class Prose {
    private static final List<Extension> EXTENSIONS = List.of(TablesExtension.create());
    private static final String ATTACHMENT = "attachment:";
    private static final Map<String, String> PICTURES = Map.of(
            "png", "image/png",
            "jpg", "image/jpeg",
            "jpeg", "image/jpeg",
            "gif", "image/gif",
            "webp", "image/webp",
            "svg", "image/svg+xml");

    private final Parser parser = Parser.builder().extensions(EXTENSIONS).build();
    private final HtmlRenderer renderer = HtmlRenderer.builder()
            .extensions(EXTENSIONS)
            .escapeHtml(true)
            .sanitizeUrls(true)
            .urlSanitizer(new Addresses())
            .build();
    private final Path notebook;
    private String firstHeading = "";

    Prose(Path notebook) {
        this.notebook = notebook;
    }

    /** Of the cells so far; empty if they have none. */
    String firstHeading() {
        return firstHeading;
    }

    String html(NotebookCell cell) {
        try {
            Node document = parser.parse(cell.text());
            document.accept(new AbstractVisitor() {
                @Override
                public void visit(Heading heading) {
                    if (firstHeading.isEmpty()) {
                        firstHeading = TextContentRenderer.builder()
                                .build()
                                .render(heading)
                                .strip();
                    }
                    visitChildren(heading);
                }

                @Override
                public void visit(Image image) {
                    embed(image, Json.object(cell.extras(), "attachments"));
                }
            });
            return renderer.render(document);
        } catch (StackOverflowError _) {
            return "<pre>" + Markup.escape(cell.text()) + "</pre>";
        }
    }

    /** A picture that cannot be put into the page becomes a link to it. */
    private void embed(Image image, JsonObject attachments) {
        String address = image.getDestination();
        String data = address.startsWith("data:image/") ? address : contents(address, attachments);
        if (data != null) {
            image.setDestination(data);
            return;
        }
        Link link = new Link(address, image.getTitle());
        link.appendChild(new Text(image.getFirstChild() instanceof Text text ? text.getLiteral() : address));
        image.insertAfter(link);
        image.unlink();
    }

    private @Nullable String contents(String address, JsonObject attachments) {
        try {
            String name = URLDecoder.decode(address.replace("+", "%2B"), StandardCharsets.UTF_8);
            if (name.startsWith(ATTACHMENT)) {
                JsonObject forms = Json.object(attachments, name.substring(ATTACHMENT.length()));
                String type = forms.keySet().stream()
                        .filter(PICTURES::containsValue)
                        .findFirst()
                        .orElse(null);
                return type == null
                        ? null
                        : dataAddress(type, Json.string(forms, type).replace("\n", ""));
            }
            String type = PICTURES.get(Format.extension(name));
            Path file = notebook.resolveSibling(name);
            return type == null || !Files.isRegularFile(file)
                    ? null
                    : dataAddress(type, Base64.getEncoder().encodeToString(Files.readAllBytes(file)));
        } catch (IOException | IllegalArgumentException _) {
            return null;
        }
    }

    private static String dataAddress(String type, String base64) {
        return "data:" + type + ";base64," + base64;
    }

    /** Only a picture may hold data, and {@link #embed} has made every picture do so. */
    private static final class Addresses implements UrlSanitizer {
        private final UrlSanitizer links = new DefaultUrlSanitizer(List.of("http", "https", "mailto"));

        @Override
        public String sanitizeLinkUrl(String url) {
            return links.sanitizeLinkUrl(url);
        }

        @Override
        public String sanitizeImageUrl(String url) {
            return url;
        }
    }
}
