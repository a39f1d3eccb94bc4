package org.gleba.tck;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ArchitectureTest {
    private static final JavaClasses PRODUCT = new ClassFileImporter()
            .withImportOption(new ImportOption.DoNotIncludeTests())
            .importPackages("org.gleba");

    @ParameterizedTest
    @CsvSource({
        "interop, org.gleba.language.. org.gleba.stdlib.. org.gleba.repl.. com.oracle.truffle.. org.graalvm..",
        "language, org.gleba.stdlib.. org.gleba.repl..",
        "stdlib, org.gleba.repl..",
        "embed, org.gleba.interop.. org.gleba.language.. org.gleba.stdlib.. org.gleba.repl.. com.oracle.truffle.."
    })
    void arrowsRunOneWay(String module, String forbidden) {
        noClasses()
                .that()
                .resideInAPackage("org.gleba." + module + "..")
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage(forbidden.split(" "))
                .check(PRODUCT);
    }

    @Test
    void packagesHaveNoCycles() {
        slices().matching("org.gleba.(**)").should().beFreeOfCycles().check(PRODUCT);
    }
}
