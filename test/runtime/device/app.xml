<?xml version="1.0" encoding="UTF-8"?>
<!-- The fake driver serves this as its page source. It types only into a MockInputField. -->
<app width="800" height="1600">
  <android.widget.LinearLayout content-desc="sign-up" bounds="[0,0][800,600]">
    <android.widget.TextView text="Join the &quot;Daily&quot; list" resource-id="com.example:id/heading" bounds="[0,0][800,80]"/>
    <MockInputField content-desc="Email" hint="you@example.com" bounds="[0,100][800,196]"/>
    <MockInputField content-desc="Password" password="true" bounds="[0,200][800,296]"/>
    <android.widget.Button text="Save" bounds="[0,300][200,388]"/>
    <android.widget.Button text="Save draft" bounds="[200,300][400,388]"/>
    <android.widget.Button text="Unsubscribe" enabled="false" bounds="[400,300][600,388]"/>
    <android.widget.TextView text="Check your inbox" displayed="false" bounds="[0,400][800,480]"/>
  </android.widget.LinearLayout>
  <XCUIElementTypeTable name="stories" x="0" y="300" width="400" height="200">
    <XCUIElementTypeCell name="story" x="0" y="300" width="400" height="60">
      <XCUIElementTypeStaticText name="First story" label="First story" x="0" y="300" width="200" height="20"/>
      <XCUIElementTypeButton name="Remove" label="Remove" x="300" y="300" width="60" height="24">
        <XCUIElementTypeStaticText name="Remove" label="Remove" x="300" y="300" width="60" height="24"/>
      </XCUIElementTypeButton>
    </XCUIElementTypeCell>
    <XCUIElementTypeCell name="story" x="0" y="360" width="400" height="60">
      <XCUIElementTypeStaticText name="Second story" label="Second story" x="0" y="360" width="200" height="20"/>
      <XCUIElementTypeButton name="Remove" label="Remove" x="300" y="360" width="60" height="44"/>
    </XCUIElementTypeCell>
  </XCUIElementTypeTable>
</app>
