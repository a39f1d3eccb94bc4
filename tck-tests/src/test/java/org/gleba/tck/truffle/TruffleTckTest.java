package org.gleba.tck.truffle;

import static org.assertj.core.api.Assertions.assertThat;

import com.oracle.truffle.tck.tests.ErrorTypeTest;
import com.oracle.truffle.tck.tests.ExpressionTest;
import com.oracle.truffle.tck.tests.IdentityFunctionTest;
import com.oracle.truffle.tck.tests.InlineExecutionTest;
import com.oracle.truffle.tck.tests.InvalidSyntaxTest;
import com.oracle.truffle.tck.tests.ScriptTest;
import com.oracle.truffle.tck.tests.StatementTest;
import com.oracle.truffle.tck.tests.ValueTest;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.junit.runner.JUnitCore;
import org.junit.runner.Result;

/** Every suite of Truffle's TCK that tests a language, with Gleba's values and Java's. */
class TruffleTckTest {
    @ParameterizedTest
    @ValueSource(
            classes = {
                ValueTest.class,
                IdentityFunctionTest.class,
                ExpressionTest.class,
                StatementTest.class,
                ErrorTypeTest.class,
                ScriptTest.class,
                InvalidSyntaxTest.class,
                InlineExecutionTest.class
            })
    void passes(Class<?> suite) {
        Result result = new JUnitCore().run(suite);
        assertThat(result.getFailures()).isEmpty();
        assertThat(result.getRunCount()).isPositive();
        assertThat(result.getIgnoreCount() + result.getAssumptionFailureCount()).isZero();
    }
}
