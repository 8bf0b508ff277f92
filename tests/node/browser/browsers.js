// Starts the installed browsers. CHROMIUM and FIREFOX name other programs than the usual ones.
import { execFileSync } from "node:child_process";
import puppeteer from "puppeteer-core";

const COMMON = {
  // Both start at once, and a busy machine may need more than the usual 30 s for that.
  timeout: 120_000,
  // The relay sees the requests, so the browser need not report each one.
  networkEnabled: false,
};

function find(...names) {
  const script = names.map((name) => `command -v ${name}`).join(" || ");
  return execFileSync("sh", ["-c", script], { encoding: "utf8" }).trim();
}

/** Each takes the folder for downloads, and whether the system's colour scheme is dark. */
export const LAUNCHERS = {
  chromium: (downloadPath, dark) =>
    puppeteer.launch({
      executablePath: process.env.CHROMIUM ?? find("chromium"),
      ...COMMON,
      downloadBehavior: { policy: "allow", downloadPath },
      args: [
        // Chromium's sandbox does not start as root, which CI is.
        ...(process.getuid() === 0 ? ["--no-sandbox"] : []),
        "--disable-component-update",
        "--disable-gpu",
        `--blink-settings=preferredColorScheme=${dark ? 0 : 1}`,
      ],
    }),
  firefox: (downloadPath, dark) =>
    puppeteer.launch({
      browser: "firefox",
      executablePath: process.env.FIREFOX ?? find("firefox-esr", "firefox"),
      ...COMMON,
      extraPrefsFirefox: {
        "browser.download.folderList": 2,
        "browser.download.dir": downloadPath,
        "browser.download.alwaysOpenPanel": false,
        "dom.w3c_touch_events.enabled": 1,
        "layout.css.prefers-color-scheme.content-override": dark ? 0 : 1,
      },
    }),
};
