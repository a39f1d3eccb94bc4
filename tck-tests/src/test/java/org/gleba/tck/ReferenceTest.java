package org.gleba.tck;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import org.gleba.repl.cli.Transcript;
import org.junit.jupiter.api.Test;

/** docs/reference.md is what {@code help} says. {@code -Dgleba.writeReference} writes it afresh. */
class ReferenceTest {
    private static final Path PAGE = Project.ROOT.resolve("docs/reference.md");
    private static final String INTRODUCTION = """
            # Reference

            Every built-in function and method, as `help(f)` describes it. This page is generated from that text.
            Parameters after a `*` can only be named. [kernels.md](kernels.md) says more of those that work only in kernels.
            """;

    /** A kind of value that has functions as members, and an expression that gives one. */
    private record Owner(String heading, String sample) {}

    private static final List<Owner> OWNERS = List.of(
            new Owner("Functions", "gleba"),
            new Owner("Buffer methods", "zeros([1, 1])"),
            new Owner("Texture methods", "texture(zeros(1))"),
            new Owner("Functions of gl", "gl"),
            new Owner("Canvas methods", "gl.canvas(1, 1)"),
            new Owner("Device methods", "device()"),
            new Owner("Context methods", "context()"),
            new Owner("Stream methods", "stream()"),
            new Owner("Event methods", "stream().record()"),
            new Owner("Kernel methods", "idle"),
            new Owner("Module methods", "idle.module"),
            new Owner("List methods", "[]"),
            new Owner("Range methods", "range(1)"),
            new Owner("Map methods", "{}"),
            new Owner("String methods", "\"\""));

    @Test
    void everyFunctionIsDocumentedAndThePageIsCurrent() throws IOException {
        Machine.requireDevice("gl");
        StringBuilder page = new StringBuilder(INTRODUCTION);
        for (Owner owner : OWNERS) {
            page.append("\n## ").append(owner.heading()).append("\n\n");
            for (String help : helpTexts(owner)) {
                assertThat(help).as("a signature, and then a sentence").matches("\\w+\\(.*\\)\n  \\S(?s:.*)\\.");
                String[] parts = help.split("\n\\s*", 2);
                page.append("- `" + parts[0] + "`: " + escaped(parts[1].replaceAll("\n\\s*", " ")) + "\n");
            }
        }
        if (System.getProperty("gleba.writeReference") != null) {
            Files.writeString(PAGE, page);
        }
        assertThat(Files.readString(PAGE))
                .as("docs/reference.md is stale; CONTRIBUTING.md says how to write it afresh")
                .isEqualTo(page.toString());
    }

    private static List<String> helpTexts(Owner owner) {
        // A kernel's own help is its signature.
        String members = owner.sample().equals("idle")
                ? "occupancy prefer"
                : run(owner, "help(owner)").split(", with:", 2)[1];
        StringBuilder script = new StringBuilder();
        for (String name : members.strip().split("\\s+")) {
            // A buffer on cpu may refuse its address.
            script.append("""
                    try {
                      if type(owner.NAME) == "function" { help(owner.NAME); print("---") }
                    } catch e { assert(e.kind == "device", e.message) }
                    """.replace("NAME", name));
        }
        List<String> texts = Arrays.stream(run(owner, script.toString()).split("\n---\n"))
                .sorted()
                .toList();
        assertThat(texts).isNotEmpty();
        return texts;
    }

    private static String run(Owner owner, String code) {
        String script = "kernel idle() {}\nlet owner = " + owner.sample() + "\n" + code;
        Transcript run = Transcript.of("--device", "cpu", "-e", script);
        assertThat(run.status()).as(run.err()).isZero();
        return run.out();
    }

    private static String escaped(String text) {
        return text.replaceAll("[*<\\\\]", "\\\\$0");
    }
}
