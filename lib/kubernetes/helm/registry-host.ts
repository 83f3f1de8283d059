import { isToken } from "../../core/terraform/tokens";

/** The registry that an image is pulled from. A first segment that is no host name is a user of Docker Hub. */
export function registryHost(image: string): string {
  const [first = ""] = image.split("/");
  return isToken(first) || (image.includes("/") && /[.:]|^localhost$/.test(first)) ? first : "docker.io";
}
