name: openshift
existingCluster:
  kubeconfig: { path: ~/.kube/config, context: openshift }
certManager: { installer: openshift-operator, operatorVersion: "1.18" }
