// The bridge writes times in UTC, as its own zone may be nobody's. This shows them in the phone's.
import { nowAndOnUpdate } from "../../ui/scripts/page.js";

nowAndOnUpdate(() => {
  for (const time of document.querySelectorAll("time")) {
    const at = new Date(time.dateTime);
    time.textContent = at.toLocaleString([], { day: "numeric", month: "short", hour: "numeric", minute: "2-digit", timeZoneName: "short" });
  }
});
