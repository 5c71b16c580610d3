"""How Chromium is started: silent on the network, and without work that no page can see."""

# Chromium reads only the last such list, so this one repeats what matters of Playwright's.
_PLAYWRIGHTS = [
    "AimEnabled",
    "AvoidCorsURLLoaderRestartOnRedirect",
    "AvoidUnnecessaryBeforeUnloadCheckSync",
    "DestroyProfileOnBrowserClose",
    "HttpsFirstBalancedModeAutoEnable",
    "HttpsUpgrades",
    "LensOverlay",
    "MediaRouter",
    "NetworkTimeServiceQuerying",
    "OptimizationHints",
    "PaintHolding",
    "PreconnectToSearch",
    "ThirdPartyStoragePartitioning",
]
# For each profile these start processes that nobody uses, such as the address bar's own pages.
_COSTLY = [
    "InitialWebUI",
    "PreloadTopChromeWebUI",
    "RenderDocument",
    "SpareRendererForSitePerProcess",
    "Translate",
    "WebUIOmniboxAimPopup",
    "WebUIOmniboxFullPopup",
    "WebUIOmniboxPopup",
    "WebUIReloadButton",
]

SWITCHES = [
    "--disable-background-networking",
    "--disable-component-update",
    f"--disable-features={','.join([*_PLAYWRIGHTS, *_COSTLY, 'AutofillServerCommunication'])}",
    "--disable-gpu",
    "--disable-software-rasterizer",
    "--js-flags=--max-opt=1",  # No page lives long enough to repay an optimising compiler.
]
