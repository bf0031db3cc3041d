import "./shell/lab";
