package dev.cordon.system;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.NullMarked;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Who may import what. */
class ArchitectureTest {
  private static final List<String> SERVICES =
      List.of("gateway", "workspace", "executor", "policy", "evidence", "review");

  private static final String[] FRAMEWORKS = {
    "org.springframework..", "org.apache.kafka..", "kafka..", "jakarta.."
  };

  static final JavaClasses CORDON =
      new ClassFileImporter()
          .withImportOption(location -> !location.contains("test-classes"))
          .importPackages("dev.cordon");

  static List<String> services() {
    return SERVICES;
  }

  @ParameterizedTest
  @MethodSource("services")
  void aServiceImportsOnlyItselfPlatformAndSchemas(String service) {
    String[] others =
        Stream.concat(SERVICES.stream(), Stream.of("standalone", "cli"))
            .filter(other -> !other.equals(service))
            .map(ArchitectureTest::allOf)
            .toArray(String[]::new);
    noClasses()
        .that()
        .resideInAPackage(allOf(service))
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage(others)
        .check(CORDON);
  }

  @ParameterizedTest
  @MethodSource("services")
  void aServicesCoreKnowsNeitherSpringNorKafka(String service) {
    noClasses()
        .that()
        .resideInAPackage(allOf(service))
        .and()
        .resideOutsideOfPackages("dev.cordon." + service, allOf(service + ".http"))
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage(FRAMEWORKS)
        .check(CORDON);
  }

  @Test
  void platformKeepsItsFrameworksInThreePackages() {
    noClasses()
        .that()
        .resideInAPackage(allOf("platform"))
        .and()
        .resideOutsideOfPackages(
            allOf("platform.kafka"), allOf("platform.http"), allOf("platform.service"))
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage(FRAMEWORKS)
        .check(CORDON);
  }

  @Test
  void onlyTheBusAndTheEmbeddedServersTouchKafka() {
    noClasses()
        .that()
        .resideOutsideOfPackages(
            allOf("schemas.kafka"), allOf("platform.kafka"), allOf("standalone"))
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage("org.apache.kafka..", "org.springframework.kafka..")
        .check(CORDON);
  }

  @Test
  void theFoldTouchesNoDiskNetworkOrDatabase() {
    classes()
        .that()
        .resideInAPackage(allOf("schemas.run"))
        .should()
        .onlyDependOnClassesThat()
        .resideInAnyPackage(
            allOf("schemas"),
            "java.lang..",
            "java.util..",
            "java.time..",
            "java.nio.charset..",
            "org.apache.avro..",
            "org.pcollections..",
            "org.jspecify..")
        .check(CORDON);
  }

  @Test
  void theCommandLineStartsNoSpringAndImportsNoServiceButItsOfflineParts() {
    noClasses()
        .that()
        .resideInAPackage(allOf("cli"))
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage(FRAMEWORKS)
        .orShould()
        .dependOnClassesThat()
        .resideInAnyPackage(
            allOf("gateway"),
            allOf("workspace"),
            allOf("executor"),
            allOf("review"),
            allOf("standalone"),
            "dev.cordon.policy",
            "dev.cordon.evidence",
            "dev.cordon.*.http..",
            allOf("platform.service"))
        .check(CORDON);
  }

  @Test
  void noTwoModulesOrPackagesImportEachOther() {
    slices().matching("dev.cordon.(*)..").should().beFreeOfCycles().check(CORDON);
    slices().matching("dev.cordon.(*).(*)..").should().beFreeOfCycles().check(CORDON);
  }

  @Test
  void everyPackageDeclaresItsNullness() {
    assertThat(CORDON.stream().map(JavaClass::getPackage).distinct())
        .filteredOn(each -> !each.getName().equals("dev.cordon.schemas.avro"))
        .isNotEmpty()
        .allSatisfy(
            each -> assertThat(each.isAnnotatedWith(NullMarked.class)).as(each.getName()).isTrue());
  }

  private static String allOf(String name) {
    return "dev.cordon." + name + "..";
  }
}
