import type { CertManagerSettings } from "../props";
import type { ChartValues } from "./raw-values";

/** cert-manager's options with their defaults, and with the types of the raw values that the rules read. */
export interface InstallSettings extends Omit<CertManagerSettings, "values"> {
  readonly values?: ChartValues;
}

/** What the issuers ask of the controller. */
export interface ControllerNeeds {
  /** Of the service account, for Cloud DNS. */
  identityAnnotations?: Record<string, string>;
  gatewayApi?: boolean;
}
