import { unsafeCSS } from "lit";
import plots from "uplot/dist/uPlot.min.css";
import base from "../static/styles/base.css";
import figures from "../static/styles/figures.css";
import files from "../static/styles/files.css";
import frame from "../static/styles/frame.css";
import views from "../static/styles/views.css";

export const styles = [plots, base, frame, figures, views, files].map(unsafeCSS);
