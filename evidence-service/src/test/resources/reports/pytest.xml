<?xml version="1.0" encoding="utf-8"?><testsuites name="pytest tests"><testsuite name="pytest" errors="1" failures="1" skipped="2" tests="7" time="0.130" timestamp="2026-12-25T07:46:35.331373+00:00"><testcase classname="test_cart" name="test_adds" time="0.001"><system-out>--------------------------------- Captured Log ---------------------------------

--------------------------------- Captured Out ---------------------------------
#x00 &lt;not xml&gt; ]]&gt;

</system-out><system-err>--------------------------------- Captured Err ---------------------------------

</system-err></testcase><testcase classname="test_cart" name="test_totals" time="0.006"><failure message="AssertionError: assert '€11' == '€12'&#10;  &#10;  - €12&#10;  + €11">def test_totals() -&gt; None:
&gt;       assert "€11" == "€12"
E       AssertionError: assert '€11' == '€12'
E         
E         - €12
E         + €11

test_cart.py:14: AssertionError</failure><system-out>--------------------------------- Captured Log ---------------------------------

--------------------------------- Captured Out ---------------------------------

</system-out><system-err>--------------------------------- Captured Err ---------------------------------

</system-err></testcase><testcase classname="test_cart" name="test_stores" time="0.001"><error message="failed on setup with &quot;ConnectionError: no database&quot;">@pytest.fixture
    def database() -&gt; None:
&gt;       raise ConnectionError("no database")
E       ConnectionError: no database

test_cart.py:6: ConnectionError</error><system-out>--------------------------------- Captured Log ---------------------------------

--------------------------------- Captured Out ---------------------------------

</system-out><system-err>--------------------------------- Captured Err ---------------------------------

</system-err></testcase><testcase classname="test_cart" name="test_ships" time="0.001"><skipped type="pytest.skip" message="no carrier">/workspace/project/test_cart.py:21: no carrier</skipped><system-out>--------------------------------- Captured Log ---------------------------------

--------------------------------- Captured Out ---------------------------------

</system-out><system-err>--------------------------------- Captured Err ---------------------------------

</system-err><system-out>--------------------------------- Captured Log ---------------------------------

--------------------------------- Captured Out ---------------------------------

</system-out><system-err>--------------------------------- Captured Err ---------------------------------

</system-err></testcase><testcase classname="test_cart" name="test_refunds" time="0.001"><skipped type="pytest.xfail" message="not yet" /><system-out>--------------------------------- Captured Log ---------------------------------

--------------------------------- Captured Out ---------------------------------

</system-out><system-err>--------------------------------- Captured Err ---------------------------------

</system-err></testcase><testcase classname="test_cart" name="test_holds[1]" time="0.002"><system-out>--------------------------------- Captured Log ---------------------------------

--------------------------------- Captured Out ---------------------------------

</system-out><system-err>--------------------------------- Captured Err ---------------------------------

</system-err></testcase><testcase classname="test_cart" name="test_holds[2]" time="0.001"><system-out>--------------------------------- Captured Log ---------------------------------

--------------------------------- Captured Out ---------------------------------

</system-out><system-err>--------------------------------- Captured Err ---------------------------------

</system-err></testcase></testsuite></testsuites>