<?xml version="1.0" encoding="UTF-8"?>
<testsuites name="proofgate" tests="5" failures="2" errors="1" skipped="1" time="4.016">
  <testsuite name="specs/site.md" tests="4" failures="1" errors="1" skipped="1" time="3.802" timestamp="2026-12-29T21:53:19.379Z">
    <testcase name="VS-1: Reading the news and the events" classname="specs/site.md" file="specs/site.md" line="10" time="3.246"/>
    <testcase name="VS-2: Joining" classname="specs/site.md" file="specs/site.md" line="18" time="0.544">
      <failure type="fail" message="Expect column &quot;status&quot; is &quot;pending&quot; within 200ms">specs/site.md:25
expected: column &quot;status&quot; is &quot;pending&quot;
actual: &quot;active&quot;</failure>
    </testcase>
    <testcase name="VS-3: Paying" classname="specs/site.md" file="specs/site.md" line="27" time="0.012">
      <error type="blocked" message="Its set-up failed at line 30: Send POST /api/cards">POST /api/cards answered 404, and no step reads that status</error>
    </testcase>
    <testcase name="VS-4: Leaving" classname="specs/site.md" file="specs/site.md" line="36" time="0.000">
      <skipped type="skipped" message="Skipped: Nobody can leave yet (with no end date)">VS-4: Leaving: Skipped: Nobody can leave yet (with no end date)</skipped>
    </testcase>
  </testsuite>
  <testsuite name="specs/budget.md" tests="1" failures="1" errors="0" skipped="0" time="0.214" timestamp="2026-12-29T21:53:19.379Z">
    <testcase name="VS-1: Fetching the report" classname="specs/budget.md" file="specs/budget.md" line="10" time="0.214">
      <failure type="fail" message="Budget: response time is at most 50ms">specs/budget.md:10
expected: response time is at most 50ms
actual: 210ms (GET /api/report)</failure>
    </testcase>
  </testsuite>
</testsuites>
