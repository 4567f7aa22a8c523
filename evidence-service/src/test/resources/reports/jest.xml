<?xml version="1.0" encoding="UTF-8"?>
<testsuites name="jest tests" tests="5" failures="1" errors="1" time="0.865">
  <testsuite name="cart" errors="0" failures="1" skipped="1" timestamp="2026-12-25T07:47:11" time="0.508" tests="5">
    <testcase classname="cart adds" name="cart adds" time="0.004">
    </testcase>
    <testcase classname="cart totals &lt;€&gt; &amp; &quot;tax&quot;" name="cart totals &lt;€&gt; &amp; &quot;tax&quot;" time="0.007">
      <failure>Error: expect(received).toEqual(expected) // deep equality

- Expected  - 1
+ Received  + 1

  Object {
-   &quot;total&quot;: 12,
+   &quot;total&quot;: 11,
  }
    at Object.toEqual (/workspace/project/cart.test.js:3:56)
    at Promise.finally.completed (/workspace/project/node_modules/jest-circus/build/jestAdapterInit.js:1834:28)
    at new Promise (&lt;anonymous&gt;)
    at callAsyncCircusFn (/workspace/project/node_modules/jest-circus/build/jestAdapterInit.js:1774:10)
    at _callCircusTest (/workspace/project/node_modules/jest-circus/build/jestAdapterInit.js:1167:40)
    at _runTestInContext (/workspace/project/node_modules/jest-circus/build/jestAdapterInit.js:1103:3)
    at runTestWithContext (/workspace/project/node_modules/jest-circus/build/jestAdapterInit.js:996:5)
    at _runTestsForDescribeBlockOnce (/workspace/project/node_modules/jest-circus/build/jestAdapterInit.js:1008:11)
    at _runTestsForDescribeBlock (/workspace/project/node_modules/jest-circus/build/jestAdapterInit.js:824:5)
    at _runTestsForDescribeBlockOnce (/workspace/project/node_modules/jest-circus/build/jestAdapterInit.js:1003:11)
    at _runTestsForDescribeBlock (/workspace/project/node_modules/jest-circus/build/jestAdapterInit.js:824:5)
    at run (/workspace/project/node_modules/jest-circus/build/jestAdapterInit.js:789:3)
    at runAndTransformResultsToJestFormat (/workspace/project/node_modules/jest-circus/build/jestAdapterInit.js:2300:21)
    at jestAdapter (/workspace/project/node_modules/jest-circus/build/runner.js:111:19)
    at runTestInternal (/workspace/project/node_modules/jest-runner/build/index.js:247:16)
    at runTest (/workspace/project/node_modules/jest-runner/build/index.js:315:7)</failure>
    </testcase>
    <testcase classname="cart ships" name="cart ships" time="0">
      <skipped/>
    </testcase>
    <testcase classname="cart refunds" name="cart refunds" time="0">
    </testcase>
    <testcase classname="cart holds 1" name="cart holds 1" time="0.001">
    </testcase>
    <testcase classname="cart holds 2" name="cart holds 2" time="0.001">
    </testcase>
  </testsuite>
  <testsuite name="broken.test.js" errors="1" failures="0" skipped="0" timestamp="1970-01-01T00:00:00" time="0" tests="0">
    <testcase classname="Test suite failed to run" name="broken.test.js" time="0">
      <error>  ● Test suite failed to run

    Cannot find module &apos;./no-such-module&apos; from &apos;broken.test.js&apos;

    &gt; 1 | require(&apos;./no-such-module&apos;);
        | ^
      2 |

      at Resolver._throwModNotFoundError (node_modules/jest-resolve/build/index.js:1031:11)
      at Object.require (broken.test.js:1:1)
</error>
    </testcase>
    <testcase classname="Test suite failed to run" name="broken.test.js" time="0">
      <failure>{&quot;code&quot;:&quot;MODULE_NOT_FOUND&quot;,&quot;hint&quot;:&quot;&quot;,&quot;requireStack&quot;:[&quot;/workspace/project/broken.test.js&quot;],&quot;siblingWithSimilarExtensionFound&quot;:false,&quot;moduleName&quot;:&quot;./no-such-module&quot;,&quot;_originalMessage&quot;:&quot;Cannot find module &apos;./no-such-module&apos; from &apos;broken.test.js&apos;&quot;}</failure>
    </testcase>
  </testsuite>
</testsuites>