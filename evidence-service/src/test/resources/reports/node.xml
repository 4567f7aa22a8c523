<?xml version="1.0" encoding="utf-8"?>
<testsuites>
	<testsuite name="cart" time="0.018294" disabled="0" errors="0" tests="4" failures="2" skipped="2">
		<testcase name="adds" time="0.005548" classname="test"/>
		<testcase name="totals &lt;€> &amp; &amp;quot;tax&amp;quot; #1" time="0.005097" classname="test" failure="Expected values to be strictly equal:11 !== 12">
			<failure type="testCodeFailure" message="Expected values to be strictly equal:11 !== 12">
Error [ERR_TEST_FAILURE]: Expected values to be strictly equal:

11 !== 12

    at async Promise.all (index 0) {
  code: 'ERR_TEST_FAILURE',
  failureType: 'testCodeFailure',
  cause: AssertionError [ERR_ASSERTION]: Expected values to be strictly equal:
  
  11 !== 12
  
      at TestContext.&lt;anonymous> (file:///workspace/project/cart.test.mjs:6:44)
      at Test.runInAsyncScope (node:async_hooks:206:9)
      at Test.run (node:internal/test_runner/test:796:25)
      at Suite.processPendingSubtests (node:internal/test_runner/test:526:18)
      at Test.postRun (node:internal/test_runner/test:889:19)
      at Test.run (node:internal/test_runner/test:835:12)
      at async Promise.all (index 0)
      at async Suite.run (node:internal/test_runner/test:1135:7)
      at async Test.processPendingSubtests (node:internal/test_runner/test:526:7) {
    generatedMessage: true,
    code: 'ERR_ASSERTION',
    actual: 11,
    expected: 12,
    operator: 'strictEqual'
  }
}
			</failure>
		</testcase>
		<testcase name="ships" time="0.000441" classname="test">
			<skipped type="skipped" message="no carrier"/>
		</testcase>
		<testcase name="refunds" time="0.001003" classname="test" failure="not yet">
			<skipped type="todo" message="true"/>
			<failure type="testCodeFailure" message="not yet">
[Error [ERR_TEST_FAILURE]: not yet] {
  code: 'ERR_TEST_FAILURE',
  failureType: 'testCodeFailure',
  cause: AssertionError [ERR_ASSERTION]: not yet
      at TestContext.&lt;anonymous> (file:///workspace/project/cart.test.mjs:8:44)
      at Test.runInAsyncScope (node:async_hooks:206:9)
      at Test.run (node:internal/test_runner/test:796:25)
      at Suite.processPendingSubtests (node:internal/test_runner/test:526:18)
      at Test.postRun (node:internal/test_runner/test:889:19)
      at Test.run (node:internal/test_runner/test:835:12)
      at async Suite.processPendingSubtests (node:internal/test_runner/test:526:7) {
    generatedMessage: false,
    code: 'ERR_ASSERTION',
    actual: undefined,
    expected: undefined,
    operator: 'fail'
  }
}
			</failure>
		</testcase>
	</testsuite>
	<testcase name="prints" time="0.005194" classname="test"/>
	<testcase name="throws" time="0.009984" classname="test" failure="[31mred[0mok 7 - only a message">
		<failure type="testCodeFailure" message="[31mred[0mok 7 - only a message">
[Error [ERR_TEST_FAILURE]: [31mred[0m
ok 7 - only a message] {
  code: 'ERR_TEST_FAILURE',
  failureType: 'testCodeFailure',
  cause: Error: [31mred[0m
  ok 7 - only a message
      at TestContext.&lt;anonymous> (file:///workspace/project/cart.test.mjs:13:9)
      at Test.runInAsyncScope (node:async_hooks:206:9)
      at Test.run (node:internal/test_runner/test:796:25)
      at Test.processPendingSubtests (node:internal/test_runner/test:526:18)
      at Test.postRun (node:internal/test_runner/test:889:19)
      at Test.run (node:internal/test_runner/test:835:12)
      at async Test.processPendingSubtests (node:internal/test_runner/test:526:7)
}
		</failure>
	</testcase>
	<!-- tests 6 -->
	<!-- suites 1 -->
	<!-- pass 2 -->
	<!-- fail 2 -->
	<!-- cancelled 0 -->
	<!-- skipped 1 -->
	<!-- todo 1 -->
	<!-- duration_ms 495.629318 -->
</testsuites>
