import "@fontsource-variable/inter/wght.css";
import "../../pages/tokens.css";
import "./ui/base.css";
import "./ui/controls.css";
import "./ui/layers.css";
import { render } from "preact";
import { App } from "./app/App";
import { followAddress } from "./state/workspace";
import { language } from "./text";

document.documentElement.lang = language;
followAddress();
render(<App />, document.body);
